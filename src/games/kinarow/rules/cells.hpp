// Sets of cells. Bit n is cell n, and cells run row by row from the top left.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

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

/// The cells of a mask in rising order, for a range-based `for`.
class Cells {
 public:
  constexpr explicit Cells(Mask mask) : mask_(mask) {}

  [[nodiscard]] constexpr Cells begin() const { return *this; }
  [[nodiscard]] static constexpr Cells end() { return Cells(0); }
  [[nodiscard]] constexpr std::size_t size() const {
    return static_cast<std::size_t>(size_of(mask_));
  }

  constexpr Cell operator*() const { return lowest(mask_); }
  constexpr void operator++() { mask_ &= mask_ - 1; }
  constexpr bool operator==(const Cells&) const = default;

 private:
  Mask mask_;
};

}  // namespace plywise::kinarow
