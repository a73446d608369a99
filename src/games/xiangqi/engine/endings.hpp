// The common drawn endings.
#pragma once

#include "games/xiangqi/rules/board.hpp"

namespace plywise::xiangqi {

/// In sixteenths, how much of its lead `side` can turn into a win.
int winning_chances(const Board& board, Side side);

/// The network is left out of these, and does not learn from them. It would otherwise learn a lead
/// large enough to undo the scaling.
inline bool is_drawn_ending(const Board& board) {
  return winning_chances(board, Side::first) <= 1 && winning_chances(board, Side::second) <= 1;
}

}  // namespace plywise::xiangqi
