// The relations that tell what a side could do with its next move or two.
#pragma once

#include "games/xiangqi/engine/relations.hpp"

namespace plywise::xiangqi {

/// Returns the end of what it wrote.
Feature* write_prospects(const Board& board, const Attacks& attacks, Side side, Feature* next);

}  // namespace plywise::xiangqi
