// The points of a Gomoku board, and what stands on them.
#pragma once

#include <array>
#include <cstdint>

#include "plywise/types.hpp"

namespace plywise::gomoku {

constexpr int smallest_side = 5;
constexpr int largest_side = 22;

/// Boards lie inside a wall five points thick, so that no walk along a line needs a bounds check.
constexpr int margin = 5;
constexpr int stride = 32;
constexpr std::size_t grid_points = std::size_t{stride} * stride;

using Point = int;

/// From 0 at the top left.
constexpr Point point_at(int column, int row) {
  return (row + margin) * stride + column + margin;
}
constexpr int column_of(Point point) {
  return point % stride - margin;
}
constexpr int row_of(Point point) {
  return point / stride - margin;
}

/// Along a row, a column, and the two diagonals.
constexpr std::array<int, 4> steps{1, stride, stride + 1, 1 - stride};

enum class Stone : std::uint8_t { none, black, white, wall };

constexpr Stone stone_of(Side side) {
  return side == Side::first ? Stone::black : Stone::white;
}

/// One `T` for each point.
template <class T>
class PointMap {
 public:
  constexpr T& operator[](Point point) { return items_[static_cast<std::size_t>(point)]; }
  constexpr const T& operator[](Point point) const {
    return items_[static_cast<std::size_t>(point)];
  }
  constexpr void fill(const T& item) { items_.fill(item); }

 private:
  std::array<T, grid_points> items_{};
};

using Grid = PointMap<Stone>;

/// The unbroken line through `point` if `stone` stood there, as the points just past its ends.
struct Run {
  Run(const Grid& grid, Point point, int step, Stone stone)
      : before(point - step), after(point + step) {
    for (; grid[before] == stone; before -= step) ++length;
    for (; grid[after] == stone; after += step) ++length;
  }

  Point before;
  Point after;
  int length = 1;
};

}  // namespace plywise::gomoku
