// Sets of cells. Bit n is cell n, and cells run row by row from the top left.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/move_sets.hpp"

namespace plywise::kinarow {

using Cell = std::size_t;
using Mask = std::uint64_t;

constexpr std::size_t most_cells = 64;

constexpr Mask bit(Cell cell) {
  return Mask{1} << cell;
}

constexpr bool has(Mask mask, Cell cell) {
  return (mask & bit(cell)) != 0;
}

constexpr int size_of(Mask mask) {
  return std::popcount(mask);
}

constexpr bool has_several(Mask mask) {
  return (mask & (mask - 1)) != 0;
}

/// `mask` must not be empty.
constexpr Cell lowest(Mask mask) {
  return static_cast<Cell>(std::countr_zero(mask));
}

/// The cells of a mask, in rising order.
using Cells = SmallMoveSet;

}  // namespace plywise::kinarow
