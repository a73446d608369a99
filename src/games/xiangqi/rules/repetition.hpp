// Perpetual check and chase, by the Asian rules.
#pragma once

#include "games/xiangqi/rules/position.hpp"

namespace plywise::xiangqi {

/// Judges the last `plies` moves, which lead from this position back to it.
Verdict judge_repetition(const Position& position, int plies);

}  // namespace plywise::xiangqi
