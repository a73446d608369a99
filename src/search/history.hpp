// The usual history heuristics, for a game that needs none of its own: killer moves and butterfly
// history.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "search/searchable.hpp"

namespace plywise::search {

struct Hints {
  /// The best move of an earlier search of this position. It may be of no use, or not even legal.
  Move best = no_move;
  /// What refuted another move at this ply.
  Move killer = no_move;
  /// How well each move has done for this side, from -History::limit to History::limit.
  std::span<const std::int16_t> butterfly{};
};

/// Moves are used as indices, and are below `move_limit`.
class History {
 public:
  static constexpr int limit = 8192;

  explicit History(std::size_t move_limit)
      : butterfly_{Butterfly(move_limit), Butterfly(move_limit)} {}

  [[nodiscard]] Hints hints(const Node& node) const {
    return {node.hash_move(), killers_[index(node.ply)], butterfly_[side(node.ply)]};
  }

  void on_enter(const Node& node) { killers_[index(node.ply + 2)] = no_move; }

  void on_searched(const Node& node, const Finding& finding) {
    if (finding.bound != Bound::lower) return;
    const int plies = node.depth / one_ply + 1;
    const int bonus = std::min(24 * plies * plies, limit / 4);
    killers_[index(node.ply)] = finding.move;
    adjust(node.ply, finding.move, bonus);
    int left = 24;
    for (const Candidate& failure : finding.failures) {
      if (failure.kind != Candidate::Kind::forcing && left-- > 0)
        adjust(node.ply, failure.move, -bonus);
    }
  }

 private:
  using Butterfly = std::vector<std::int16_t>;

  static std::size_t index(int ply) { return static_cast<std::size_t>(ply); }
  static std::size_t side(int ply) { return index(ply) % 2; }

  /// The step shrinks toward the limit, so recent results count most.
  void adjust(int ply, Move move, int bonus) {
    std::int16_t& entry = butterfly_[side(ply)][move];
    entry = static_cast<std::int16_t>(entry + bonus - entry * std::abs(bonus) / limit);
  }

  std::array<Butterfly, 2> butterfly_;
  std::array<Move, deepest_ply + 3> killers_{};
};

}  // namespace plywise::search
