// Gomoku and Renju as the search sees them.
#pragma once

#include "engines/gomoku/fitted.hpp"
#include "engines/gomoku/picker.hpp"
#include "engines/gomoku/tactics.hpp"
#include "search/reductions.hpp"
#include "search/request.hpp"
#include "search/table.hpp"

namespace plywise::gomoku {

class Policy {
  using Candidate = search::Candidate;
  using Depth = search::Depth;
  using Move = search::Move;
  using Pressure = search::Pressure;
  using Score = search::Score;
  static constexpr Depth one_ply = search::one_ply;

 public:
  struct Picker : MovePicker {
    Picker(const Policy& policy, Pressure pressure, const search::Hints& hints)
        : MovePicker(policy.board_, pressure, hints) {}
  };

  static constexpr std::size_t move_limit = grid_points;
  static constexpr Score aspiration = 24;

  explicit Policy(const Position& position) : board_(position) {}

  [[nodiscard]] std::uint64_t key() const { return board_.key(); }
  [[nodiscard]] std::uint64_t key_after(Move move) const { return board_.key_after(move); }
  [[nodiscard]] int most_plies() const { return board_.empty_points(); }
  void play(Move move) { board_.play(move); }
  void undo(Move move) { board_.undo(move); }

  [[nodiscard]] std::optional<Score> outcome(int ply) const { return gomoku::outcome(board_, ply); }
  std::optional<Score> verdict(int ply, search::Line* line) {
    return gomoku::verdict(board_, ply, line);
  }

  [[nodiscard]] Score evaluate() const {
    const int lead = board_.total(board_.mover(), worth_to_mover) -
                     board_.total(board_.waiter(), worth_to_waiter);
    return std::clamp(tempo + lead / worth_scale, -search::largest_estimate,
                      search::largest_estimate);
  }

  Score search_leaf(const search::Leaf& leaf);

  [[nodiscard]] Pressure pressure() const {
    if (board_.total(board_.waiter(), fives) > 0) return Pressure::forced;
    if (board_.may_run_out_of_moves(board_.mover())) return Pressure::none;
    return board_.total(board_.waiter(), open_fours) > 0 ? Pressure::threat : Pressure::none;
  }

  static Depth cost(const Candidate& candidate, Pressure pressure) {
    if (pressure == Pressure::forced) return 0;
    if (pressure == Pressure::none) return one_ply;
    // A counter-four must not push the threat past the horizon.
    return candidate.kind == Candidate::Kind::forcing ? 6 : 10;
  }

  /// A move's promise is how far it falls short of the most promising one's.
  static Depth reduction(const Candidate& candidate, Pressure pressure, Depth depth, int number) {
    const Depth for_promise = -std::max(candidate.promise, -400) * 10 / 100;
    if (pressure == Pressure::none)
      return search::late_move_reduction(depth, number, 40) + for_promise;
    return candidate.kind == Candidate::Kind::forcing ? 32 : for_promise * 50 / 100;
  }

  static int moves_to_try(Pressure pressure, Depth depth, bool is_improving) {
    if (pressure != Pressure::none) return 2 + 5 * depth / (10 * one_ply);
    return 3 + depth * (is_improving ? 24 : 14) / (10 * one_ply);
  }

  static Score razor_margin(Depth depth) { return 40 + 110 * depth / one_ply; }
  static Score futility_margin(Depth depth, bool is_improving) {
    return 80 * (depth - (is_improving ? one_ply / 2 : 0)) / one_ply + 20;
  }
  static Score singular_margin(Depth depth) { return 4 * depth / one_ply; }

 private:
  PatternBoard board_;
};

/// The game must not be over.
search::Report think(const Position& position, const search::Request& request,
                     search::Table& table);

}  // namespace plywise::gomoku
