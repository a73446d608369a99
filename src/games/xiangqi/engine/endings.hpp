// The common drawn endings.
#pragma once

#include "games/xiangqi/rules/board.hpp"

namespace plywise::xiangqi {

/// In sixteenths, how much of its lead `side` can turn into a win.
int winning_chances(const Board& board, Side side);

}  // namespace plywise::xiangqi
