// Bounds without a search, from the rules of Victor Allis: claimeven, baseinverse, aftereven and
// the odd threat. Christophe Steininger's solver showed that the first pays inside alpha-beta.
//
// The side that has just moved, the follower, answers each stone on top of it, and so gets every
// second row. In some columns the playable cell is itself in one of the follower's rows. While the
// number of those is even, it answers a stone in one with a stone in another, so it always has an
// answer. It is credited with none of those cells.
//
// With an even number of empty cells it takes the rows that the top one is among. With an odd
// number it takes the other rows in one column. That would leave it no answer to the top stone,
// so the column must hold a threat of its own in those rows, which ends the game first.
#pragma once

#include "games/connect4/rules/lines.hpp"

namespace plywise::connect4 {

template <class Bits>
struct FollowUp {
  /// The follower's stones, and the cells that it is sure to get if the game goes on so long.
  Bits claimed;
  /// Not 0 if the plan fails: the follower has no such plan, or the other side can make four.
  Bits flaws;
};

/// `if_odd` has every bit if the number of empty cells is odd, and otherwise none.
template <class Bits>
constexpr FollowUp<Bits> follow_up(const Layout<Bits>& layout, Bits follower, Bits threats,
                                   Bits taken, Bits if_odd) {
  const Bits later = layout.board & ~(taken | layout.playable(taken));
  const Bits odd_threat = lowest_of(threats & later & ~layout.top_parity & if_odd);
  const Bits claimed = follower | (later & (layout.top_parity ^ layout.columns_of(odd_threat)));
  // The game ends before any cell above a claimed threat is played.
  const Bits rest = layout.board & ~claimed & layout.up_to_lowest(threats & claimed);
  // And before a line is filled that lies above one of the follower's, in the same four columns.
  const Bits fours =
      lines_within(rest, 1) | across_columns(layout, [&](int step) {
        return lines_within(rest, step) & layout.up_to_lowest(lines_within(claimed, step));
      });
  return {claimed, fours | (if_odd & all_if<Bits>(odd_threat == 0))};
}

/// The score that a plan with no flaw assures. Whatever lies above the follower's four stays empty.
template <class Bits>
constexpr int assured_score(const Layout<Bits>& layout, Bits claimed, Bits threats, Bits taken) {
  if (cells_in_fours(layout, claimed) == 0) return 0;
  // With threats, the other side holds out until it can only play under one.
  const Bits caps = threats & claimed;
  const Bits lowest_caps = caps & layout.up_to_lowest(caps);
  const Bits unreached = layout.board & ~layout.up_to_lowest(lowest_caps >> 1);
  int left = caps == 0 ? 0 : count_of(unreached) + count_of(lowest_caps) - 2;
  // Otherwise until the lowest of the follower's fours is filled.
  while (left < layout.height - 1) {
    const Bits low_rows = (layout.spare >> (left + 1)) - layout.bottom;
    if (cells_in_fours(layout, claimed & (taken | low_rows)) == 0) break;
    ++left;
  }
  return layout.win_score(layout.cells() - left);
}

}  // namespace plywise::connect4
