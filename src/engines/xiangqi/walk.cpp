#include "engines/xiangqi/walk.hpp"

namespace plywise::xiangqi {

Walk::Walk(Position position, std::shared_ptr<const Evaluation> evaluation)
    : position_(std::move(position)), evaluation_(std::move(evaluation)), steps_(root + 3) {
  steps_[top_].placed = evaluation_->place(board());
  steps_[top_].attacks.find(board());
}

inline Walk::Step& Walk::climb() {
  if (++top_ + 2 >= steps_.size()) [[unlikely]]
    steps_.resize(top_ + 32);
  steps_[top_ + 1].killer = 0;
  steps_[top_ + 2].refutations = 0;
  return steps_[top_];
}

void Walk::play(Move move) {
  Step& step = climb();
  step.arrival = arrival_of(board(), move);
  evaluation_->move(board(), move, steps_[top_ - 1].placed, step.placed);
  position_.play(move);
  step.attacks.find(board());
}

void Walk::pass() {
  Step& step = climb();
  step.arrival = no_arrival;
  step.placed = steps_[top_ - 1].placed;
  step.attacks = steps_[top_ - 1].attacks;
  position_.pass();
}

}  // namespace plywise::xiangqi
