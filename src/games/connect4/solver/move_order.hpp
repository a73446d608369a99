// Which move the solver tries first. It decides the time that an answer takes, never the answer.
#pragma once

#include <cstdlib>

#include "games/connect4/solver/expansion.hpp"

namespace plywise::connect4 {

/// Fitted by SPSA, for the fewest nodes on random positions of the standard board.
struct OrderWeights {
  // For each threat after the move, and for what is special about them.
  int threat, threat_in_own_rows, stacked_threats, threat_just_above, threat_two_above;
  int reply, only_reply;
  // For a move in the mover's own rows, by whether it is the side that would fill the board.
  int own_row_if_last, own_row_unless_last;
  int off_centre, row;
  // For each line through the cell that is open to the mover alone, the enemy alone, or both; and
  // for each of the mover's through the cell above.
  int own_line, enemy_line, empty_line, own_line_above;
  int history;
};

constexpr OrderWeights attacking_order{333,  157, 263, -235, 255, -50, -72, 63,
                                       -126, -20, 6,   57,   16,  16,  -36, 81};
constexpr OrderWeights defending_order{396, 196, 22, -159, -48, -73, -54, 31,
                                       -72, -29, 26, 47,   73,  29,  -14, 36};

/// The history heuristic: moves that ended a search after others had failed.
template <class Bits>
class CutoffHistory {
 public:
  static constexpr int limit = 4096;

  [[nodiscard]] int of(int stones, Bits move) const { return scores_[index(stones, move)]; }

  void learn(int stones, Bits move, Bits failures) {
    if (failures != 0) adjust(index(stones, move), step);
    for (; failures != 0; failures &= failures - 1)
      adjust(index(stones, lowest_of(failures)), -step);
  }

 private:
  static constexpr int step = 32;

  static std::size_t index(int stones, Bits move) {
    return 2 * static_cast<std::size_t>(count_of(move - 1)) + static_cast<std::size_t>(stones % 2);
  }
  void adjust(std::size_t at, int change) { scores_[at] += change - scores_[at] * step / limit; }

  std::array<int, 16 * sizeof(Bits)> scores_{};
};

template <class Bits>
class MoveRanker {
 public:
  /// The mover attacks if it must win to reach `beta`.
  MoveRanker(const Layout<Bits>& layout, const Node<Bits>& node, int beta,
             const CutoffHistory<Bits>& history)
      : layout_(layout),
        node_(node),
        weights_(beta > 0 ? attacking_order : defending_order),
        history_(history) {
    for (std::size_t way = 0; way < ways; ++way) {
      const Bits own = lines_within(layout.board ^ node.taken ^ node.mover, step_of(way));
      const Bits enemys = lines_within(layout.board ^ node.mover, step_of(way));
      lines_[way] = {own & ~enemys, enemys & ~own, own & enemys};
    }
  }

  [[nodiscard]] int rank(std::size_t column, Bits move, Bits threats, Bits replies) const {
    const OrderWeights& worth = weights_;
    const auto given = [](bool holds, int weight) { return holds ? weight : 0; };
    // A threat just above one of the enemy's is never played.
    const Bits real = threats & ~(node_.enemy_threats << 1);
    const Bits later = real & ~layout_.playable(node_.taken | move);
    int rank = worth.threat * count_of(real) +
               worth.threat_in_own_rows * count_of(later & own_rows_) +
               given((threats & threats >> 1) != 0, worth.stacked_threats) +
               given((threats & move << 1) != 0, worth.threat_just_above) +
               given((later & move << 2) != 0, worth.threat_two_above) +
               worth.reply * count_of(replies) + given(is_at_most_one(replies), worth.only_reply) +
               given((move & own_rows_) != 0,
                     is_last_ ? worth.own_row_if_last : worth.own_row_unless_last) +
               worth.off_centre * std::abs(2 * static_cast<int>(column) + 1 - layout_.width) +
               worth.row * count_of(node_.taken & layout_.column(column)) +
               worth.history * history_.of(node_.stones, move) / 1024;
    for (std::size_t way = 0; way < ways; ++way) {
      const Bits pair = move | move >> step_of(way);
      const Bits through = pair | pair >> (2 * step_of(way));
      const auto& [own, enemys, empty] = lines_[way];
      rank += worth.own_line * count_of(own & through) +
              worth.enemy_line * count_of(enemys & through) +
              worth.empty_line * count_of(empty & through) +
              worth.own_line_above * count_of(own & through << 1);
    }
    return rank;
  }

 private:
  static constexpr std::size_t ways = 3;  // the rows and the diagonals

  struct OpenLines {
    Bits own, enemys, empty;
  };

  [[nodiscard]] int step_of(std::size_t way) const {
    return layout_.height + static_cast<int>(way);
  }

  const Layout<Bits>& layout_;
  const Node<Bits>& node_;
  const OrderWeights& weights_;
  const CutoffHistory<Bits>& history_;
  bool is_last_ = (layout_.cells() - node_.stones) % 2 == 1;
  /// Those that the mover gets if each stone is answered on top.
  Bits own_rows_ = is_last_ ? layout_.top_parity : ~layout_.top_parity;
  std::array<OpenLines, ways> lines_;
};

}  // namespace plywise::connect4
