// The units of the search against the clock.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

namespace plywise::search {

/// Each game packs its moves into these bits as it likes, but never as 0.
using Move = std::uint16_t;
constexpr Move no_move = 0;
using Line = std::vector<Move>;

/// In fractions of a ply, so that a move may cost less than a whole one.
using Depth = int;
constexpr Depth one_ply = 16;
constexpr int deepest_ply = 120;

/// For the side to move. Each range has its mirror image below zero:
///
///     0 ..... largest_estimate    likely_win    least_win ..... win
///     an evaluation               no defence    proved: `win` less the plies
///                                 was found     from the root to the end
using Score = int;
constexpr Score largest_estimate = 9000;
constexpr Score likely_win = 10000;
constexpr Score win = 30000;
constexpr Score least_win = win - 1000;
constexpr Score infinity = win + 1;

constexpr Score win_at(int ply) {
  return win - ply;
}

constexpr bool is_proved(Score score) {
  return score >= least_win || score <= -least_win;
}

constexpr bool is_estimate(Score score) {
  return score > -likely_win && score < likely_win;
}

/// Negative for a loss, and nothing unless the score is proved.
constexpr std::optional<int> plies_to_end(Score score) {
  if (!is_proved(score)) return std::nullopt;
  return score > 0 ? win - score : -win - score;
}

/// The log-odds that a move will raise alpha, in the parts of odds.hpp.
using Odds = int;

/// In place of the ply at which a repetition began, for a score that rests on none.
constexpr int no_cycle = INT32_MAX;
/// In place of the plies to a limit on moves, in a game that has none.
constexpr int no_limit = INT32_MAX;

/// How hard the last move presses the side to move.
enum class Pressure : std::uint8_t {
  none,
  threat,  // All but a few moves lose.
  forced,  // All but a few moves lose at once.
};

/// It has no default values, so that a node's list of them costs nothing to make.
struct Candidate {
  enum class Kind : std::uint8_t {
    quiet,
    forcing,  // It presses the opponent, or answers pressure.
    remote,   // So unpromising that it is tried only to prove a loss. These come last.
  };

  Move move;
  Kind kind;
  /// How good it looks before any search, in the game's own terms. It guides reductions.
  int prior;
};

}  // namespace plywise::search
