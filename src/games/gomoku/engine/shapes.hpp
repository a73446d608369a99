// What a stone on an empty point would make along one line, looked up from the points around it.
#pragma once

#include <vector>

#include "games/gomoku/rules/position.hpp"

namespace plywise::gomoku {

/// Each is defined by what one more stone can turn it into.
enum class Shape : std::uint8_t {
  dead,
  foul,  // an overline, or two fours in one line, for Black in Renju
  closed_one,
  one,
  closed_two,
  two,
  wide_two,    // three ways to a three
  widest_two,  // four or more
  closed_three,
  three,       // one way to an open four
  wide_three,  // two or more
  four,
  open_four,  // two points that make five
  five,
};

constexpr std::size_t shape_count = 14;

/// A line is two bits a point, each a Stone. A table covers `reach` points to each side.
class ShapeTable {
 public:
  static const ShapeTable& of(Rule rule);

  /// An exact five depends on the points just past its ends.
  static constexpr int reach_of(Rule rule) { return rule == Rule::freestyle ? 4 : 5; }

  /// Black's shape in the low four bits and White's in the high, for the point at this place.
  template <int Reach>
  [[nodiscard]] std::uint8_t both(std::uint64_t line, int place) const {
    constexpr std::uint64_t half = (1U << (2 * Reach)) - 1;
    const std::uint64_t window = line >> (2 * (place - Reach));
    return shapes_[(window & half) | (window >> 2U & half << (2 * Reach))];
  }

 private:
  explicit ShapeTable(Rule rule);

  std::vector<std::uint8_t> shapes_;
};

}  // namespace plywise::gomoku
