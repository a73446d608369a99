#include "games/kinarow/solver/weighted_reply.hpp"

#include "core/chances.hpp"

namespace plywise::kinarow {

WeightedReply::WeightedReply(Oracle& oracle, ExpectationTask task, MemoryAccount& memory)
    : oracle_(oracle),
      task_(std::move(task)),
      ideal_(certain(Result::win)),
      charge_(memory),
      memo_(&memory) {
  for (const Result result : {Result::draw, Result::loss}) {
    if (is_better(certain(result), ideal_, task_.rewards)) ideal_ = certain(result);
  }
}

Chances WeightedReply::chances(const Position& position, Worker& worker) {
  worker.visit();
  if (position.is_over()) return certain(result_for(task_.agent, position));
  if (position.to_move() == task_.agent) return best_move(position, worker).second;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = memo_.find(position.stones()); found != memo_.end())
      return found->second;
  }
  Chances found = average(position, worker);
  const std::scoped_lock lock(mutex_);
  if (memo_.emplace(position.stones(), found).second) {
    constexpr std::size_t numbers = 6;
    charge_.add(numbers * exact::heap_bytes(found.win.get_den() * found.loss.get_den()));
  }
  return found;
}

Cell WeightedReply::move(const Position& position, Worker& worker) {
  return best_move(position, worker).first;
}

std::pair<Cell, Chances> WeightedReply::best_move(const Position& position, Worker& worker) {
  Mask moves = position.empty();
  if (task_.never_lose) moves = oracle_.keeping_moves(position, moves, worker);
  std::pair best{lowest(moves), chances(after(position, lowest(moves)), worker)};
  for (const Cell cell : Cells(moves & (moves - 1))) {
    if (best.second == ideal_) break;
    Chances next = chances(after(position, cell), worker);
    if (is_better(next, best.second, task_.rewards)) best = {cell, std::move(next)};
  }
  return best;
}

Chances WeightedReply::average(const Position& position, Worker& worker) {
  const Strategy& opponent = task_.opponent;
  const Choice choice = opponent.choice(position, worker);
  std::vector<Cell> cells;
  for (const Cell cell : Cells(opponent.support(position, choice))) cells.push_back(cell);
  // Each thread starts somewhere else, so that they fill different parts of the memo.
  const auto start = static_cast<std::size_t>(worker.index()) * (cells.size() / 2 | 1U);
  Chances total;
  for (std::size_t step = 0; step < cells.size(); ++step) {
    const Cell cell = cells[(start + step) % cells.size()];
    add_share(total, opponent.probability(position, choice, cell),
              chances(after(position, cell), worker));
  }
  return total;
}

}  // namespace plywise::kinarow
