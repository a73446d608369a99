#include "support/support.hpp"

#include <fmt/format.h>

#include "games/kinarow/state.hpp"

namespace plywise::test {
namespace {

using namespace kinarow;

std::string random_board(Random& random, int empty_cells) {
  if (random.below(2) == 0 && empty_cells <= 16) {
    return pick(random, {"mnk:4,4,4", "mnk:4,4,3", "mnk:5,4,4", "mnk:5,5,4", "mnk:5,5,5",
                         "mnk:6,3,3", "mnk:7,4,4", "mnk:6,5,4", "mnk:8,4,5", "mnk:8,8,6"});
  }
  while (true) {
    const auto width = 1 + random.below(9);
    const auto height = 1 + random.below(random.below(2) == 0 ? 4 : 8);
    const auto cells = static_cast<int>(width * height);
    if (cells < empty_cells || cells > 64) continue;
    return fmt::format("mnk:{},{},{}", width, height, 1 + random.below(std::max(width, height)));
  }
}

std::optional<Cell> quiet_move(const Position& position, bool may_threaten, Random& random) {
  std::vector<Cell> cells;
  for (const Cell cell : position.legal_moves()) cells.push_back(cell);
  random.shuffle(cells);
  for (const Cell cell : cells) {
    const Position next = after(position, cell);
    if (!next.is_over() && (may_threaten || next.winning_cells(position.to_move()) == 0))
      return cell;
  }
  return std::nullopt;
}

}  // namespace

Game random_game(Random& random, int empty_cells) {
  while (true) {
    Game game(random_board(random, empty_cells),
              {.to_move = pick(random, {Side::first, Side::second})});
    const bool may_threaten = random.below(4) == 0;
    while (std::ssize(game.legal_moves()) > empty_cells) {
      const auto cell = quiet_move(kinarow::position_of(game), may_threaten, random);
      if (!cell) break;
      game.play(std::to_string(*cell));
    }
    if (std::ssize(game.legal_moves()) == empty_cells) return game;
  }
}

Rewards random_rewards(Random& random) {
  const auto small = [&] { return Rational(static_cast<int>(random.below(5)) - 2); };
  switch (random.below(5)) {
    case 0:
      return {20, 10, -20};
    case 1:
      return {1, q(pick(random, {"0", "0.5", "0.999", "1e-12"})),
              q(pick(random, {"0", "-1", "-7/3"}))};
    case 2:
      return {small() + q("1e-45"), small() / 7, small() * q("1e30")};
    default:
      return {small(), small(), small()};
  }
}

std::string describe(const Game& game) {
  return fmt::format("--game {} --position {} --to-move {}", game.name(), game.position(),
                     to_string(game.to_move()));
}

}  // namespace plywise::test
