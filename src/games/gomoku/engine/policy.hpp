// Gomoku and Renju as the search sees them.
#pragma once

#include "games/gomoku/engine/amounts.hpp"
#include "games/gomoku/engine/picker.hpp"
#include "games/gomoku/engine/tactics.hpp"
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
        : MovePicker(policy.board_, pressure, hints, policy.amounts_,
                     policy.appraiser_ ? &*policy.appraiser_ : nullptr) {}
  };

  static constexpr std::size_t move_limit = grid_points;

  explicit Policy(const Position& position, const search::Request& request = {});

  [[nodiscard]] std::uint64_t key() const { return board_.key(); }
  [[nodiscard]] std::uint64_t key_after(Move move) const { return board_.key_after(move); }
  [[nodiscard]] int most_plies() const { return board_.empty_points(); }
  void play(Move move) { board_.play(move); }
  void undo(Move move) { board_.undo(move); }

  [[nodiscard]] std::optional<Score> outcome(int ply) const { return gomoku::outcome(board_, ply); }
  std::optional<Score> verdict(int ply, search::Line* line) {
    return gomoku::verdict(board_, ply, line);
  }

  [[nodiscard]] Score evaluate() const;
  Score search_leaf(const search::Leaf& leaf);

  [[nodiscard]] Pressure pressure() const {
    if (board_.total(board_.waiter(), fives) > 0) return Pressure::forced;
    if (board_.may_run_out_of_moves(board_.mover())) return Pressure::none;
    return board_.total(board_.waiter(), open_fours) > 0 ? Pressure::threat : Pressure::none;
  }

  [[nodiscard]] Depth cost(const Candidate& candidate, Pressure pressure) const {
    if (pressure == Pressure::forced) return 0;
    if (pressure == Pressure::none) return one_ply;
    // A counter-four must not push the threat past the horizon.
    return candidate.kind == Candidate::Kind::forcing ? amounts_.counter_cost
                                                      : amounts_.defence_cost;
  }

  /// A move's promise is how far it falls short of the most promising one's.
  [[nodiscard]] Depth reduction(const Candidate& candidate, Pressure pressure, Depth depth,
                                int number) const {
    const Depth for_promise = -std::max(candidate.promise, -400) * amounts_.late_promise / 100;
    if (pressure == Pressure::none)
      return search::late_move_reduction(depth, number, amounts_.late_percent) + for_promise;
    return candidate.kind == Candidate::Kind::forcing ? amounts_.late_counter
                                                      : for_promise * amounts_.late_defence / 100;
  }

  [[nodiscard]] int moves_to_try(Pressure pressure, Depth depth, bool is_improving) const {
    if (pressure != Pressure::none) return 2 + amounts_.defences_slope * depth / (10 * one_ply);
    const int slope = is_improving ? amounts_.rising_moves_slope : amounts_.moves_slope;
    return amounts_.moves_base + depth * slope / (10 * one_ply);
  }

  [[nodiscard]] Score razor_margin(Depth depth) const {
    return amounts_.razor_base + amounts_.razor_slope * depth / one_ply;
  }
  [[nodiscard]] Score futility_margin(Depth depth, bool is_improving) const {
    return amounts_.standing_slope * (depth - (is_improving ? one_ply / 2 : 0)) / one_ply +
           amounts_.standing_base;
  }
  [[nodiscard]] Score singular_margin(Depth depth) const {
    return amounts_.singular_slope * depth / one_ply;
  }
  [[nodiscard]] Depth singular_depth() const { return amounts_.singular_depth; }
  static Depth singular_extension(Score gap, bool /*would_cut*/) { return gap > 0 ? one_ply : 0; }
  [[nodiscard]] Score aspiration() const { return amounts_.aspiration; }

 private:
  PatternBoard board_;
  mutable std::optional<Appraiser> appraiser_;
  Amounts amounts_;
};

/// The game must not be over.
search::Report think(const Position& position, const search::Request& request,
                     search::Table& table);

}  // namespace plywise::gomoku
