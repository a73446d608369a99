// What a stone on an empty point would make along one line, looked up from the points around it.
#pragma once

#include <vector>

#include "games/gomoku/rules/position.hpp"

namespace plywise::gomoku {

/// The classes of line shapes, weakest first. The classification is that of Rapfi, by Haobin Duan.
///
/// Each class is defined by the *steps* that it has to a stronger one: the empty points on which
/// one more stone would make that. A line has the strongest class whose definition it meets.
///
///     five          five in a row, or more where the rule allows it
///     open_four     two steps to a five, so that it cannot be blocked
///     four          a step to a five
///     wide_three    two steps to an open four
///     three         a step to an open four
///     closed_three  a step to a four
///     widest_two    four steps to a three or a wide three
///     wide_two      three of those
///     two           one of those
///     closed_two    a step to a closed three
///     one           a step to a two of any width
///     closed_one    a step to a closed two
///     foul          for Black in Renju: an overline, or two fours in the one line
///     dead          anything else
enum class Shape : std::uint8_t {
  dead,
  foul,
  closed_one,
  one,
  closed_two,
  two,
  wide_two,
  widest_two,
  closed_three,
  three,
  wide_three,
  four,
  open_four,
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
