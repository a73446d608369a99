// Counts positions and games without visiting them.
#pragma once

#include <vector>

#include "core/meter.hpp"
#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

struct PlyCount {
  Integer positions;
  Integer canonical;  // positions, with those that a rotation or reflection joins counted once
  Integer games;      // that end on this ply
};

/// What can be reached from `root` in exactly 0, 1, ... `plies` moves, as far as the board allows.
std::vector<PlyCount> census(const Position& root, int plies, MemoryAccount& memory,
                             Worker& worker);

}  // namespace plywise::kinarow
