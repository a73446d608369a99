// The moves of one node, examined side by side, and the bounds that they give without a search.
#pragma once

#include <array>
#include <optional>

#include "games/connect4/solver/follow_up.hpp"

namespace plywise::connect4 {

/// A position in which the mover cannot win at once.
template <class Bits>
struct Node {
  Bits mover;
  Bits taken;
  /// Those that do not lose at once.
  Bits moves;
  Bits enemy_threats;
  int stones;
};

template <class Bits>
constexpr Node<Bits> node_of(const Layout<Bits>& layout, Bits mover, Bits taken, int stones) {
  const Bits threats = threats_of(layout, mover ^ taken, taken);
  return {mover, taken, non_losing_moves(layout, threats, taken), threats, stones};
}

/// The arrays have a lane for each column, which means something only if it is one of the moves.
template <class Bits, std::size_t Lanes>
struct Expansion {
  [[nodiscard]] Node<Bits> child(const Node<Bits>& node, std::size_t lane) const {
    return {node.taken ^ node.mover, node.taken | move[lane], replies[lane], threats[lane],
            node.stones + 1};
  }

  /// Fills the lanes for `node`, which has a move. If that shows on which side of `beta` its score
  /// lies, it returns a bound on that side.
  std::optional<int> settle(const Layout<Bits>& layout, const std::array<Bits, Lanes>& columns,
                            const Node<Bits> node, int beta) {
    if (const int least = -layout.win_score(node.stones + 4); least >= beta) return least;
    if (const int most = layout.win_score(node.stones + 3); most < beta) return most;

    const auto if_odd = all_if<Bits>((layout.cells() - node.stones - 1) % 2 == 1);
    std::array<Bits, Lanes> claimed;
    Bits wins = 0;
    Bits holds = 0;
    for (std::size_t lane = 0; lane < lanes_used(layout); ++lane) {
      const Bits played = node.moves & columns[lane];
      const Bits own = node.mover | played;
      const Bits taken = node.taken | played;
      const Bits made = threats_of(layout, own, taken);
      const Bits answers = non_losing_moves(layout, made, taken);
      const FollowUp plan = follow_up(layout, own, made, taken, if_odd);
      move[lane] = played;
      threats[lane] = made;
      replies[lane] = answers;
      claimed[lane] = plan.claimed;
      wins |= played & all_if<Bits>(answers == 0);
      holds |= played & all_if<Bits>(plan.flaws == 0);
    }
    if (wins != 0) return layout.win_score(node.stones + 3);
    if (const int most = layout.win_score(node.stones + 5); most < beta) return most;
    if (holds != 0 && beta <= 0) return 0;
    for (; holds != 0; holds &= holds - 1) {
      const std::size_t lane = layout.column_of(holds);
      const int score =
          assured_score(layout, claimed[lane], threats[lane], node.taken | move[lane]);
      if (score >= beta) return score;
    }
    return std::nullopt;
  }

  /// The moves that leave one reply.
  [[nodiscard]] Bits forcing(const Layout<Bits>& layout) const {
    Bits moves = 0;
    for (std::size_t lane = 0; lane < lanes_used(layout); ++lane)
      moves |= move[lane] & all_if<Bits>(is_at_most_one(replies[lane]));
    return moves;
  }

  /// Eight make one vector, even if the last is idle.
  static constexpr std::size_t lanes_used(const Layout<Bits>& layout) {
    return Lanes == 8 ? Lanes : static_cast<std::size_t>(layout.width);
  }

  alignas(64) std::array<Bits, Lanes> move;
  std::array<Bits, Lanes> threats;
  std::array<Bits, Lanes> replies;
};

}  // namespace plywise::connect4
