#include "games/kinarow/solver/walk.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/chances.hpp"
#include "core/race.hpp"
#include "exact/numbers.hpp"
#include "games/kinarow/solver/ask_ahead.hpp"

namespace plywise::kinarow {

std::vector<Judged> judge(const Strategy& player, std::span<const Position> positions,
                          Oracle& oracle, Meter& meter) {
  if (player.ask) player.ask(positions, meter);
  std::vector<Judged> judged(positions.size());
  share_out(meter, positions.size(), [&](std::size_t index, Worker& worker) {
    const Position& position = positions[index];
    const Choice choice = player.choice(position, worker);
    const Mask moves = player.support(position, choice);
    judged[index] = {choice, moves & ~oracle.keeping_moves(position, moves, worker)};
  });
  return judged;
}

/// Makes the next layer. All the chances of one layer share a denominator, so they add as integers.
class Walk::Ply {
 public:
  Ply(Walk& walk, Side to_move, const std::pmr::vector<Choice>& choices)
      : walk_(walk),
        to_move_(to_move),
        strategy_(to_move == walk.seat_ ? walk.player_ : walk.opponent_),
        choices_(choices),
        memory_(walk.meter_.memory()),
        next_(&memory_),
        steps_(&memory_),
        places_(walk.oracle_.keys().key_words(), 1, memory_),
        charge_(memory_) {}

  void play() {
    find_denominator();
    Worker worker(walk_.meter_);
    for (std::size_t index = 0; index < choices_.size(); ++index) {
      worker.visit();
      expand(index);
    }
    Chances& chances = walk_.summary_.chances;
    chances.loss += fraction(ended_[0], walk_.scale_);
    chances.draw += fraction(ended_[1], walk_.scale_);
    chances.win += fraction(ended_[2], walk_.scale_);
    walk_.layer_ = std::move(next_);
    walk_.steps_.push_back(std::move(steps_));
  }

 private:
  void find_denominator() {
    const Rational& random_share = strategy_.odds.random_share;
    const int empty =
        size_of(walk_.oracle_.geometry().all() & ~walk_.layer_.front().stones.taken());
    Integer common = sgn(random_share) > 0 ? empty : 1;
    for (std::size_t index = 0; index < choices_.size(); ++index) {
      if (sgn(walk_.layer_[index].reach) == 0 || choices_[index].moves == 0) continue;
      const std::uint64_t total = total_weight(choices_[index]);
      if (units_.try_emplace(total).second) common = lcm(common, exact::widened(total));
    }
    base_ = random_share.get_num() * common / empty;
    for (auto& [total, unit] : units_) {
      unit = (random_share.get_den() - random_share.get_num()) * common / exact::widened(total);
      charge_.add(exact::heap_bytes(unit));
    }
    walk_.scale_ *= random_share.get_den() * common;
  }

  void expand(std::size_t index) {
    const Node& node = walk_.layer_[index];
    const Choice& choice = choices_[index];
    const Position position(walk_.oracle_.geometry(), node.stones, to_move_);
    const bool is_reached = sgn(node.reach) > 0;
    if (is_reached && choice.moves != 0) unit_ = node.reach * units_.at(total_weight(choice));
    // Any opponent's moves are followed, though only this one's have a chance.
    const Mask moves =
        to_move_ == walk_.seat_ ? strategy_.support(position, choice) : position.empty();
    for (const Cell cell : Cells(moves)) {
      const Position next = after(position, cell);
      Integer& reach = next.is_over() ? end_game(next, index, cell) : place_of(next, index, cell);
      if (!is_reached) continue;
      mpz_addmul(reach.get_mpz_t(), node.reach.get_mpz_t(), base_.get_mpz_t());
      if (has(choice.moves, cell))
        mpz_addmul_ui(reach.get_mpz_t(), unit_.get_mpz_t(), weight_of(choice, cell));
    }
  }

  Integer& end_game(const Position& end, std::size_t parent, Cell cell) {
    Summary& summary = walk_.summary_;
    const Result result = result_for(walk_.seat_, end);
    summary.worst = std::min(summary.worst, result);
    if (result == Result::loss && !summary.losing_line) {
      summary.losing_line = walk_.line_to(parent);
      summary.losing_line->push_back(cell);
    }
    return ended_[static_cast<std::size_t>(result)];
  }

  Integer& place_of(const Position& next, std::size_t parent, Cell cell) {
    const exact::Key key = walk_.oracle_.keys().literal(next.stones(), 0);
    const exact::Word hash = key.hash();
    exact::Word place = next_.size();
    if (places_.find(key, hash, {&place, 1}) == exact::Entry::absent) {
      places_.store(key, hash, true, {&place, 1});
      charge_.add(2 * exact::heap_bytes(walk_.scale_));  // its chance, and one of the layer before
      next_.push_back({next.stones(), {}});
      steps_.push_back({static_cast<std::uint32_t>(parent), static_cast<std::uint8_t>(cell)});
    }
    return next_[place].reach;
  }

  Walk& walk_;
  Side to_move_;
  const Strategy& strategy_;
  const std::pmr::vector<Choice>& choices_;
  MemoryAccount& memory_;
  std::pmr::vector<Node> next_;
  std::pmr::vector<Step> steps_;
  exact::Memo places_;
  MemoryCharge charge_;
  Integer base_;                            // the weight of any move
  std::map<std::uint64_t, Integer> units_;  // what one unit of a choice adds, by its total
  Integer unit_;
  std::array<Integer, 3> ended_;  // by result
};

Walk::Walk(const Strategy& player, Side seat, const Strategy& opponent, Oracle& oracle,
           Meter& meter)
    : player_(player),
      seat_(seat),
      opponent_(opponent),
      oracle_(oracle),
      meter_(meter),
      layer_(&meter.memory()) {}

Walk::Summary Walk::run(const Position& root, const std::function<void(const Visit&)>& on_visit) {
  layer_.push_back({root.stones(), 1});
  for (Side to_move = root.to_move(); !layer_.empty(); to_move = other(to_move)) {
    const auto choices = choose(to_move, on_visit);
    Ply(*this, to_move, choices).play();
  }
  return summary_;
}

std::pmr::vector<Choice> Walk::choose(Side to_move,
                                      const std::function<void(const Visit&)>& on_visit) {
  std::pmr::vector<Choice> choices(layer_.size(), &meter_.memory());
  const auto position_at = [&](std::size_t index) {
    return Position(oracle_.geometry(), layer_[index].stones, to_move);
  };
  if (to_move != seat_) {
    share_out(meter_, opponent_.favoured ? layer_.size() : 0,
              [&](std::size_t index, Worker& worker) {
                if (sgn(layer_[index].reach) > 0)
                  choices[index] = opponent_.choice(position_at(index), worker);
              });
    return choices;
  }
  for (std::size_t from = 0; from < layer_.size(); from += batch_size) {
    std::vector<Position> positions;
    for (std::size_t index = from; index < std::min(layer_.size(), from + batch_size); ++index) {
      positions.push_back(position_at(index));
    }
    const std::vector<Judged> judged = judge(player_, positions, oracle_, meter_);
    for (std::size_t offset = 0; offset < judged.size(); ++offset) {
      const std::size_t index = from + offset;
      choices[index] = judged[offset].choice;
      on_visit({positions[offset], judged[offset], layer_[index].reach, scale_,
                [this, index] { return line_to(index); }});
    }
  }
  return choices;
}

std::vector<Cell> Walk::line_to(std::size_t index) const {
  std::vector<Cell> line(steps_.size());
  for (std::size_t ply = steps_.size(); ply-- > 0; index = steps_[ply][index].parent)
    line[ply] = steps_[ply][index].cell;
  return line;
}

}  // namespace plywise::kinarow
