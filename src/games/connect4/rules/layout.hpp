// Where the cells of a board lie in a word, as in John Tromp's Fhourstones. A spare bit tops each
// column, so that no line runs from one column into the next:
//
//   6 13 20 27 34 41 48    spare
//   5 12 19 26 33 40 47
//   4 11 18 25 32 39 46
//   3 10 17 24 31 38 45
//   2  9 16 23 30 37 44
//   1  8 15 22 29 36 43
//   0  7 14 21 28 35 42
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace plywise::connect4 {

using Narrow = std::uint64_t;
__extension__ using Wide = unsigned __int128;

/// The exact answers are for boards of at most this many cells.
constexpr int most_solved_cells = 64;
constexpr int longest_side = 20;

constexpr int count_of(Narrow bits) {
  return std::popcount(bits);
}
constexpr int count_of(Wide bits) {
  return count_of(static_cast<Narrow>(bits)) + count_of(static_cast<Narrow>(bits >> 64U));
}

template <class Bits>
constexpr Bits lowest_of(Bits bits) {
  return bits & (0 - bits);
}

template <class Bits>
constexpr bool is_at_most_one(Bits bits) {
  return (bits & (bits - 1)) == 0;
}

/// Whether a word holds the board, and a shift along a line stays within it.
template <class Bits>
constexpr bool fits(int width, int height) {
  constexpr int room = 8 * sizeof(Bits);
  return width * (height + 1) <= room && 3 * (height + 2) < room;
}

/// Every bit or none, to choose without a branch.
template <class Bits>
constexpr Bits all_if(bool holds) {
  return 0 - static_cast<Bits>(holds);
}

template <class Bits>
struct Layout {
  constexpr Layout(int columns, int rows) : width(columns), height(rows) {
    for (int index = 0; index < width; ++index) bottom |= Bits{1} << (index * stride());
    spare = bottom << height;
    board = spare - bottom;
    for (int row = height - 1; row >= 0; row -= 2) top_parity |= bottom << row;
  }

  [[nodiscard]] constexpr int stride() const { return height + 1; }
  [[nodiscard]] constexpr int cells() const { return width * height; }
  [[nodiscard]] constexpr int bits() const { return width * stride(); }
  [[nodiscard]] constexpr Bits column(std::size_t index) const {
    return ((Bits{1} << height) - 1) << (static_cast<int>(index) * stride());
  }
  /// Of the lowest of the cells.
  [[nodiscard]] constexpr std::size_t column_of(Bits cells) const {
    return static_cast<std::size_t>(count_of((cells ^ (cells - 1)) & bottom) - 1);
  }
  [[nodiscard]] constexpr Bits playable(Bits taken) const { return (taken + bottom) & board; }

  /// In each column, the lowest of `cells` and all under it; or the whole column if it has none.
  [[nodiscard]] constexpr Bits up_to_lowest(Bits cells) const {
    return (cells | spare) ^ ((cells | spare) - bottom);
  }
  /// The columns that have any of `cells`.
  [[nodiscard]] constexpr Bits columns_of(Bits cells) const {
    const Bits marked = (cells + board) & spare;
    return marked - (marked >> height);
  }

  [[nodiscard]] constexpr Bits mirrored(Bits cells) const {
    const Bits first = (Bits{1} << stride()) - 1;
    Bits image = width % 2 == 0 ? 0 : cells & (first << (width / 2 * stride()));
    for (int left = 0; left < width / 2; ++left) {
      const Bits mask = first << (left * stride());
      const int distance = (width - 1 - 2 * left) * stride();
      image |= ((cells & mask) << distance) | ((cells >> distance) & mask);
    }
    return image;
  }

  /// The solvers' score for a win that ends with this many stones on the board; 0 if none can.
  [[nodiscard]] constexpr int win_score(int stones) const {
    return std::max(cells() + 2 - stones, 0) / 2;
  }

  int width;
  int height;
  Bits bottom = 0;
  Bits spare = 0;
  Bits board = 0;
  /// The top row, and every second row under it. On six rows they are Allis's even squares.
  Bits top_parity = 0;
};

constexpr Layout<Narrow> standard_layout(7, 6);

}  // namespace plywise::connect4
