#pragma once

#include "games/connect4/rules/lines.hpp"

namespace plywise::connect4 {

/// A key that only positions of equal value share. A stone that is in no open line of its own, and
/// is not needed to block one, is given to the mover: every line that was open stays so, and every
/// one that has an empty cell and was blocked still is. The key is the stones that the enemy has
/// left, a bit on top of each column, and the lesser of that and its mirror image.
template <class Bits>
constexpr Bits key_of(const Layout<Bits>& layout, Bits enemy, Bits taken) {
  const Bits mover = taken ^ enemy;
  const Bits in_open_lines = enemy & cells_in_fours(layout, layout.board ^ mover);
  const Bits blockers = enemy & every_way(layout, [&](int step) {
                          const Bits unfilled = lines_within(layout.board ^ in_open_lines, step) &
                                                ~lines_within(taken, step);
                          return cells_of_lines(unfilled, step);
                        });
  const Bits key = in_open_lines | blockers | (taken + layout.bottom);
  return std::min(key, layout.mirrored(key));
}

}  // namespace plywise::connect4
