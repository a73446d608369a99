// How good is a player, measured in games?
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "plywise/budget.hpp"
#include "plywise/game.hpp"
#include "plywise/player.hpp"

namespace plywise {

struct PlayedGame {
  /// From 1.
  std::uint64_t number = 0;
  /// The side that A had.
  Side a_side = Side::first;
  /// For A.
  Result result = Result::draw;
  std::vector<std::string> moves;
  Outcome outcome;
};

struct MatchOptions {
  std::uint64_t games = 10;
  /// A moves first in the odd-numbered games, or in all of them if this is false.
  bool swap_sides = true;
  std::optional<std::chrono::milliseconds> move_time{};
  /// Repeats the match, and gives `maxmin` a new move order in each game.
  std::optional<std::uint64_t> seed{};
  /// Called as each game ends.
  std::function<void(const PlayedGame&)> on_game{};
};

/// From A's side.
struct MatchResult {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  /// Games lost by breaking the rules, which built-in players never do.
  std::uint64_t forfeits = 0;
  /// A's lead, and half the width of its 95% interval. Both are finite: see docs/commands.md.
  double elo = 0;
  double elo_error = 0;

  /// Counts one more game, and updates the estimate.
  void add(Result result);
};

/// Plays `a` against `b` from `start`. The budget is for the whole match, and each player may use
/// half of its memory. Throws InputError or BudgetExceeded.
MatchResult match(const Game& start, const Player& a, const Player& b,
                  const MatchOptions& options = {}, const Budget& budget = {});

}  // namespace plywise
