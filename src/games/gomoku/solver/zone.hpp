// Relevance zones for Gomoku, after Thomsen's and those of Wu and Lin.
#pragma once

#include "games/gomoku/engine/pattern_board.hpp"

namespace plywise::gomoku {

inline bool has(const Rows& rows, Point point) {
  return (rows[static_cast<std::size_t>(point / stride)] >> (point % stride) & 1U) != 0;
}

inline void toggle(Rows& rows, Point point) {
  rows[static_cast<std::size_t>(point / stride)] ^= 1U << (point % stride);
}

/// How far a winning strategy can be trusted. It still wins if the defender gets up to three extra
/// stones, of which at most n are in ring n. Each ring holds the one before it.
struct Zone {
  /// The rows of the defender's that extra stones must not bring up to four. `usable` has its
  /// stones and the empty points.
  static Zone of_lines(const Rows& stones, const Rows& usable, int height);

  void add(Point point);
  void add(const Zone& other);
  void add_everything();

  /// For the position before a pass, where the defender's move is one of the extra stones.
  [[nodiscard]] Zone before_pass() const;

  std::array<Rows, 3> rings{};
};

}  // namespace plywise::gomoku
