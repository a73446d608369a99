// How good is a player, measured in games?
#pragma once

#include <array>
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
  /// Those that the players made after `start`.
  std::vector<std::string> moves;
  Outcome outcome;
  /// The position that they were given, with the moves of its opening.
  Game start{};
  /// For each move: how long it took, and `engine`'s score for it.
  std::vector<std::chrono::milliseconds> times{};
  std::vector<std::optional<int>> scores{};
  /// The outcome's reason says what the loser did.
  bool is_forfeit = false;
  /// It was played by an earlier run of this match.
  bool is_resumed = false;
  /// Who made each move. It may be empty if the sides took turns.
  std::vector<Side> sides{};
  /// Set if that is what the forfeit was for.
  std::optional<BadAnswer::Kind> bad_answer{};
  /// Those that the players made under an opening rule, which led to `start`.
  std::vector<std::string> opening_choices{};
};

/// A sequential test of whether A's lead is `elo0` or `elo1`.
struct Sprt {
  double elo0 = 0;
  double elo1 = 10;
  /// The chances of wrongly accepting `elo1`, and of wrongly accepting `elo0`.
  double alpha = 0.05;
  double beta = 0.05;
};

struct SprtState {
  /// The log-likelihood ratio, and the bounds at which the test ends.
  double llr = 0;
  double lower = 0;
  double upper = 0;
  /// 0 or 1, for `elo0` or `elo1`.
  std::optional<int> accepted{};
};

struct MatchResult;

struct MatchOptions {
  std::uint64_t games = 10;
  /// A moves first in the odd-numbered games, or in all of them if this is false.
  bool swap_sides = true;
  std::optional<std::chrono::milliseconds> move_time{};
  /// Repeats the match, and gives `maxmin` a new move order in each game.
  std::optional<std::uint64_t> seed{};
  /// Called on the calling thread as each game ends, or is read back from `out`.
  std::function<void(const PlayedGame&)> on_game{};

  /// What each player starts a game with.
  std::optional<Clock> clock{};
  /// How late an engine may be before it forfeits.
  std::chrono::milliseconds time_margin{250};
  /// Used in turn in place of the start, each for two games if sides are swapped.
  std::vector<Game> openings{};
  /// Opens each game by Swap2. Who "moves first" places the first three stones.
  bool swap2 = false;
  /// Ends the match once it is decided.
  std::optional<Sprt> sprt{};
  /// Games at once.
  int concurrency = 1;
  /// A file that each game is added to: SGF or PGN if its name ends so, and otherwise JSON Lines.
  /// Games of this match that it already holds are counted, and not played again.
  std::optional<std::string> out{};
  /// Leaves out the games before this one, so that a match can be played in parts.
  std::uint64_t first_game = 1;
  /// From the usual start and without `openings`, two engines at full strength are given fair
  /// openings that depend on the seed, as they might otherwise play one game again and again.
  bool own_openings = true;
  /// Is told the result so far, after `on_game`.
  std::function<void(const MatchResult&)> on_standing{};
  /// Opens each game of Renju by `soosorv8` or `taraguchi10`. Who "moves first" begins as Black.
  std::optional<std::string> opening_rule{};
  /// A side resigns once both engines have put it this far behind, each for two moves in a row.
  std::optional<int> resign{};
};

/// How one player kept its time and the rules.
struct Conduct {
  std::uint64_t moves = 0;
  std::chrono::milliseconds time{};
  std::chrono::milliseconds longest_move{};
  std::uint64_t forfeits = 0;

  [[nodiscard]] double mean_move_ms() const {
    return moves == 0 ? 0 : static_cast<double>(time.count()) / static_cast<double>(moves);
  }
};

/// From A's side.
struct MatchResult {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  /// Games that either player lost by crashing, running out of time or moving illegally.
  std::uint64_t forfeits = 0;
  /// A's lead, and half the width of its 95% interval. Both are finite: see docs/matches.md.
  double elo = 0;
  double elo_error = 0;
  Conduct a{};
  Conduct b{};
  std::optional<SprtState> sprt{};
  /// Games that differ in their start or their moves.
  std::uint64_t distinct_games = 0;
  /// The pairs of games that count as evidence, by A's points in them: 0, 1/2, 1, 3/2 and 2.
  std::array<std::uint64_t, 5> pairs{};
  /// Games that only replay an earlier one, and so are left out of the Elo and the test.
  std::uint64_t replayed = 0;
  /// The match was stopped, as it could only repeat itself.
  bool is_repeating = false;

  /// Counts one more game, and updates the estimate as if every game were independent.
  void add(Result result);
  void add(const PlayedGame& played);
};

/// Plays `a` against `b` from `start`. The budget is for the whole match: its threads are for each
/// player, and the players in all the games at once share its memory. Throws InputError or
/// BudgetExceeded.
MatchResult match(const Game& start, const Player& a, const Player& b,
                  const MatchOptions& options = {}, const Budget& budget = {});

struct SelfPlayResult {
  std::uint64_t shards = 0;
  std::uint64_t games = 0;
  /// Those with a score.
  std::uint64_t positions = 0;
};

struct SelfPlayOptions {
  /// At least this many, in whole shards.
  std::uint64_t games = 1000;
  std::uint64_t shard_games = 200;
  /// For each move.
  std::uint64_t nodes = 20'000;
  std::uint64_t seed = 0;
  int concurrency = 1;
  /// Is told the totals after each shard.
  std::function<void(const SelfPlayResult&)> on_shard{};
  /// Leaves out the shards before this one, so that the work can be done in parts.
  std::uint64_t first_shard = 0;
  /// Names and values for the engine, as in PlayerOptions, such as its `weights`.
  std::vector<std::pair<std::string, std::string>> engine{};
  /// As in MatchOptions.
  std::optional<int> resign{};
  /// A game that lasts this long, with its opening, is left there and stored as a draw.
  std::optional<int> max_plies{};
};

/// Writes the engine's games against itself, from random openings, as shards in `folder`. Each
/// depends only on its number and the options, and one that is already there is checked and kept.
/// Throws InputError or BudgetExceeded.
SelfPlayResult self_play(const Game& start, const std::string& folder,
                         const SelfPlayOptions& options = {}, const Budget& budget = {});

}  // namespace plywise
