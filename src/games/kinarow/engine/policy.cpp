#include "games/kinarow/engine/policy.hpp"

#include "search/think.hpp"

namespace plywise::kinarow {
namespace {

/// An open line's worth by the stones that it lacks, if it has any.
int line_worth(int lacking) {
  constexpr std::array worths{0, 60, 24, 8, 3};
  return lacking < std::ssize(worths) ? worths[static_cast<std::size_t>(lacking)] : 1;
}

}  // namespace

Policy::Policy(const Position& position) : position_(position) {
  look();
}

std::uint64_t Policy::key_of(Stones stones) {
  return mixed(mixed(stones.mover) ^ stones.waiter);
}

void Policy::look() {
  Sight sight;
  const Stones stones = position_.stones();
  for (const Mask line : position_.geometry().lines()) {
    const auto see = [&](Prospects& prospects, Mask own, Mask enemy) {
      if ((line & enemy) != 0) return;
      const Mask lacking = line & ~own;
      prospects.has_line = true;
      prospects.wins |= size_of(lacking) == 1 ? lacking : 0;
      prospects.threats |= size_of(lacking) == 2 ? lacking : 0;
      prospects.worth += lacking == line ? 0 : line_worth(size_of(lacking));
    };
    see(sight.mover, stones.mover, stones.waiter);
    see(sight.waiter, stones.waiter, stones.mover);
  }
  sights_.push_back(sight);
}

void Policy::play(Move move) {
  position_.play(cell_of(move));
  look();
}

void Policy::undo(Move move) {
  position_.undo(cell_of(move));
  sights_.pop_back();
}

std::optional<search::Score> Policy::outcome(int ply) const {
  if (!position_.is_over()) return std::nullopt;
  return position_.winner() ? -search::win_at(ply) : 0;
}

std::optional<search::Score> Policy::verdict(int ply, search::Line* line) const {
  if (position_.is_over()) return outcome(ply);
  const auto& [mover, waiter] = sights_.back();
  if (mover.wins != 0) {
    if (line != nullptr) *line = {move_of(lowest(mover.wins))};
    return search::win_at(ply + 1);
  }
  if (has_several(waiter.wins)) {
    if (line != nullptr)
      *line = {move_of(lowest(waiter.wins)), move_of(lowest(waiter.wins & (waiter.wins - 1)))};
    return -search::win_at(ply + 2);
  }
  return mover.has_line || waiter.has_line ? std::nullopt : std::optional(0);
}

search::Score Policy::evaluate() const {
  return sights_.back().mover.worth * 5 / 4 - sights_.back().waiter.worth;
}

search::Score Policy::search_leaf(const search::Leaf& leaf) {
  // No leaf is evaluated with a line about to be filled.
  if (pressure() == Pressure::none || !leaf.counter.spend()) return evaluate();
  const Move block = move_of(lowest(sights_.back().waiter.wins));
  play(block);
  auto score = verdict(leaf.ply + 1, leaf.line);
  if (!score) score = search_leaf({leaf.ply + 1, -leaf.beta, -leaf.alpha, leaf.line, leaf.counter});
  undo(block);
  if (leaf.line != nullptr) leaf.line->insert(leaf.line->begin(), block);
  return -*score;
}

Policy::Picker::Picker(const Policy& policy, Pressure pressure, const search::Hints& hints)
    : forcing_(policy.sights_.back().mover.threats) {
  const auto& [mover, waiter] = policy.sights_.back();
  Mask cells = policy.position_.empty();
  if (pressure == Pressure::forced) cells = mover.wins != 0 ? mover.wins : waiter.wins;
  const Stones stones = policy.position_.stones();
  std::array<int, most_cells> promises{};
  for (const Mask line : policy.position_.geometry().lines()) {
    if ((line & stones.mover) != 0 && (line & stones.waiter) != 0) continue;
    const int promise = 4 * line_worth(size_of(line & ~stones.taken()));
    for (const Cell cell : Cells(line & cells)) promises[cell] += promise;
  }
  for (const Cell cell : Cells(cells)) {
    const Move move = move_of(cell);
    const int urgency = (has(mover.wins, cell) ? 4 : 0) + (has(waiter.wins, cell) ? 2 : 0) +
                        (move == hints.best ? 1 : 0);
    moves_.add(move, 100'000 * urgency + promises[cell] + hints.merits[move] / 64 +
                         (move == hints.killer ? 100 : 0));
  }
}

std::optional<search::Candidate> Policy::Picker::next() {
  if (moves_.empty()) return std::nullopt;
  const auto [move, rank] = moves_.take_best();
  return Candidate{
      move, has(forcing_, cell_of(move)) ? Candidate::Kind::forcing : Candidate::Kind::quiet, rank};
}

search::Report think(const Position& position, const search::Request& request,
                     search::Table& table) {
  return search::think(Policy(position), request, table);
}

}  // namespace plywise::kinarow
