// Lines of four on bitboards. Nothing here branches, so a loop over moves becomes vector code.
#pragma once

#include "games/connect4/rules/layout.hpp"

namespace plywise::connect4 {

/// A line is named by its lowest bit. These are the lines, `step` bits from cell to cell, that lie
/// wholly in `cells`.
template <class Bits>
constexpr Bits lines_within(Bits cells, int step) {
  const Bits pairs = cells & (cells >> step);
  return pairs & (pairs >> (2 * step));
}

template <class Bits>
constexpr Bits cells_of_lines(Bits lines, int step) {
  const Bits pairs = lines | (lines << step);
  return pairs | (pairs << (2 * step));
}

/// The union of `find(step)` along the rows and both diagonals.
template <class Bits, class Find>
constexpr Bits across_columns(const Layout<Bits>& layout, const Find& find) {
  return find(layout.stride()) | find(layout.stride() - 1) | find(layout.stride() + 1);
}

/// The same, and up the columns.
template <class Bits, class Find>
constexpr Bits every_way(const Layout<Bits>& layout, const Find& find) {
  return find(1) | across_columns(layout, find);
}

template <class Bits>
constexpr Bits cells_in_fours(const Layout<Bits>& layout, Bits cells) {
  return every_way(layout,
                   [&](int step) { return cells_of_lines(lines_within(cells, step), step); });
}

/// The empty cells where one more stone would make four.
template <class Bits>
constexpr Bits threats_of(const Layout<Bits>& layout, Bits stones, Bits taken) {
  const Bits on_top = (stones << 1) & (stones << 2) & (stones << 3);
  const Bits beside = across_columns(layout, [&](int step) {
    const Bits two_before = (stones << step) & (stones << (2 * step));
    const Bits two_after = (stones >> step) & (stones >> (2 * step));
    return (two_before & ((stones << (3 * step)) | (stones >> step))) |
           (two_after & ((stones >> (3 * step)) | (stones << step)));
  });
  return (on_top | beside) & layout.board & ~taken;
}

/// The moves after which the enemy, who has these threats, cannot win at once.
template <class Bits>
constexpr Bits non_losing_moves(const Layout<Bits>& layout, Bits threats, Bits taken) {
  const Bits playable = layout.playable(taken);
  const Bits blocks = playable & threats;
  const Bits moves = blocks | (playable & all_if<Bits>(blocks == 0));
  return moves & ~(threats >> 1) & all_if<Bits>(is_at_most_one(blocks));
}

}  // namespace plywise::connect4
