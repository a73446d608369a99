// K in a row against a known opponent, as expectimax sees it.
#pragma once

#include "exact/best_reply.hpp"
#include "exact/expectimax.hpp"
#include "games/kinarow/solver/live_lines.hpp"
#include "games/kinarow/solver/oracle.hpp"

namespace plywise::kinarow {

using ExpectationTask = exact::ExpectationTask<Position>;

/// The Oracle must outlive it.
class ChanceGame {
 public:
  struct State {
    Stones stones;
    Mask agent_cover;  // the cells of the agent's live lines, if relaxed() applies; else none
    bool harmless;     // a relaxed game: the opponent blocks lines, and its own do not count
  };

  ChanceGame(Oracle& oracle, ExpectationTask task, const exact::CostScale& scale);

  [[nodiscard]] std::size_t key_words() const { return oracle_.keys().key_words(); }
  [[nodiscard]] int plies_left(const State& state) const {
    return size_of(geometry_.all() & ~state.stones.taken());
  }

  void expand(const State& state, exact::Turn turn, exact::Branches<State>& branches,
              Worker& worker) const;

  /// The same position against an opponent that cannot win. The agent does at least as well there,
  /// and hardly better, as a random opponent seldom wins; yet far fewer positions differ.
  [[nodiscard]] std::optional<exact::Branch<State>> relaxed(const exact::Branch<State>& branch,
                                                            exact::Turn turn) const;

 private:
  class Expansion;

  Oracle& oracle_;
  const Geometry& geometry_;
  ExpectationTask task_;
  /// The agent's favourite result, by whether it can still win and whether it can still lose.
  std::array<std::array<Result, 2>, 2> at_best_{};
  bool wants_to_win_;
  bool stones_only_help_;
};

}  // namespace plywise::kinarow
