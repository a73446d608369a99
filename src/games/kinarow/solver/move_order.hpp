#pragma once

#include <array>
#include <cstdint>

#include "core/fixed_list.hpp"
#include "games/kinarow/rules/cells.hpp"

namespace plywise::kinarow {

using MoveOrder = FixedList<std::uint8_t, most_cells>;
using CellWeights = std::array<std::uint32_t, most_cells>;

/// Ties go to the lowest cell. Weights must be below 2^26. Each cell's place is found by counting,
/// which on these short lists beats a sort with its mispredicted branches.
inline MoveOrder heaviest_first(Mask cells, const CellWeights& weights) {
  FixedList<std::uint32_t, most_cells> ranks;
  MoveOrder order;
  for (const Cell cell : Cells(cells)) {
    ranks.push_back(weights[cell] << 6U | static_cast<std::uint32_t>(63 - cell));
    order.grow();
  }
  for (const std::uint32_t rank : ranks) {
    std::size_t place = 0;
    for (const std::uint32_t rival : ranks) place += rival > rank ? 1 : 0;
    order[place] = static_cast<std::uint8_t>(63 - (rank & 63U));
  }
  return order;
}

}  // namespace plywise::kinarow
