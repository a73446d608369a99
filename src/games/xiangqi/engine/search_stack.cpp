#include "games/xiangqi/engine/search_stack.hpp"

#include <unordered_set>

#include "core/random.hpp"
#include "platform/vectors.hpp"

namespace plywise::xiangqi {

SearchStack::SearchStack(Position position, std::shared_ptr<const Evaluation> evaluation)
    : position_(std::move(position)), evaluation_(std::move(evaluation)), steps_(root + 3) {
  steps_[top_].placed = evaluation_->place(board());
  steps_[top_].attacks.find(board());
  steps_[top_].lap = position_.plies_since_repeat(1);
  std::unordered_set seen{board().key()};
  for (const Position::Ply& ply : position_.repeatable_plies()) {
    if (!seen.insert(ply.key).second) steps_[top_].repeated += mixed(ply.key);
  }
}

inline SearchStack::Step& SearchStack::climb() {
  if (++top_ + 2 >= steps_.size()) [[unlikely]]
    steps_.resize(top_ + 32);
  steps_[top_ + 1].killer = 0;
  steps_[top_ + 2].refutations = 0;
  return steps_[top_];
}

void SearchStack::play(Move move) {
  Step& step = climb();
  step.arrival = arrival_of(board(), move);
  with_avx2([&] {
    evaluation_->move(board(), move, steps_[top_ - 1].placed, step.placed);
    position_.play(move);
    step.attacks.find(board());
  });
  step.lap = position_.plies_since_repeat(1);
  step.cycling_plies = 0;
  step.repeated = 0;
  if (position_.repeatable_plies().empty()) return;
  const Step& before = steps_[top_ - 1];
  step.repeated = before.repeated + (step.lap > 0 ? mixed(board().key()) : 0);
  if (before.cycling_plies > 0) step.cycling_plies = before.cycling_plies + 1;
  if (step.lap <= ply()) step.cycling_plies = std::max(step.cycling_plies, step.lap);
}

void SearchStack::pass() {
  Step& step = climb();
  step.arrival = no_arrival;
  step.placed = steps_[top_ - 1].placed;
  step.attacks = steps_[top_ - 1].attacks;
  step.lap = 0;
  step.cycling_plies = 0;
  step.repeated = 0;
  position_.pass();
}

}  // namespace plywise::xiangqi
