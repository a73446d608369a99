#include "games/gomoku/engine/shapes.hpp"

#include <bit>

namespace plywise::gomoku {
namespace {

/// Finds one side's shapes. Lines are masks of eleven points, with the new stone in the middle.
class Classifier {
 public:
  Classifier(const Variant& variant, Side side)
      : is_exact_(variant.needs_exactly_five(side)), has_fouls_(variant.has_fouls(side)) {
    for (unsigned mask = 1; mask < ternary_.size(); ++mask)
      ternary_[mask] = 3 * ternary_[mask / 2] + mask % 2;
  }

  Shape shape(unsigned own, unsigned empty) {
    std::optional<Shape>& known = known_[ternary_[own] + 2 * ternary_[empty]];
    if (!known) known = classify(own, empty);
    return *known;
  }

 private:
  Shape classify(unsigned own, unsigned empty) {
    const int run = std::countr_one(own >> 5U) + std::countl_one(own << 27U);
    if (run == 5 || (run > 5 && !is_exact_)) return Shape::five;
    if (run > 5) return has_fouls_ ? Shape::foul : Shape::dead;

    std::array<unsigned, shape_count> ways{};  // the points that lead to each shape
    for (unsigned point = 1U << 1U; point < 1U << 10U; point <<= 1U) {
      if ((empty & point) != 0)
        ways[static_cast<std::size_t>(shape(own | point, empty & ~point))] |= point;
    }
    const auto to = [&](Shape next) { return ways[static_cast<std::size_t>(next)]; };
    if (std::popcount(to(Shape::five)) > 1) {
      const bool is_straight = (to(Shape::five) & to(Shape::five) >> 5U) != 0;
      return has_fouls_ && !is_straight ? Shape::foul : Shape::open_four;
    }
    if (to(Shape::five) != 0) return Shape::four;
    if (to(Shape::open_four) != 0)
      return std::popcount(to(Shape::open_four)) > 1 ? Shape::wide_three : Shape::three;
    if (to(Shape::four) != 0) return Shape::closed_three;
    const int threes = std::popcount(to(Shape::three) | to(Shape::wide_three));
    if (threes > 2) return threes > 3 ? Shape::widest_two : Shape::wide_two;
    if (threes > 0) return Shape::two;
    if (to(Shape::closed_three) != 0) return Shape::closed_two;
    if ((to(Shape::two) | to(Shape::wide_two) | to(Shape::widest_two)) != 0) return Shape::one;
    return to(Shape::closed_two) != 0 ? Shape::closed_one : Shape::dead;
  }

  bool is_exact_;
  bool has_fouls_;
  std::array<unsigned, 2048> ternary_{};  // a mask's bits as digits in base 3
  std::vector<std::optional<Shape>> known_ = std::vector<std::optional<Shape>>(177'147);  // 3^11
};

}  // namespace

ShapeTable::ShapeTable(Rule rule) {
  const auto reach = static_cast<unsigned>(reach_of(rule));
  // For the points on one side of the middle, which of them hold each kind of stone.
  std::vector<std::array<unsigned, 4>> halves(std::size_t{1} << (2 * reach));
  for (unsigned half = 0; half < halves.size(); ++half) {
    for (unsigned place = 0; place < reach; ++place)
      halves[half][half >> (2 * place) & 3U] |= 1U << place;
  }
  Classifier black({rule}, Side::first);
  Classifier white({rule}, Side::second);
  shapes_.reserve(halves.size() * halves.size());
  for (const auto& high : halves) {
    for (const auto& low : halves) {
      const auto mask = [&](Stone stone) {
        const auto kind = static_cast<std::size_t>(stone);
        return low[kind] << (5 - reach) | high[kind] << 6U;
      };
      constexpr unsigned middle = 1U << 5U;
      const auto first =
          static_cast<unsigned>(black.shape(mask(Stone::black) | middle, mask(Stone::none)));
      const auto second =
          static_cast<unsigned>(white.shape(mask(Stone::white) | middle, mask(Stone::none)));
      shapes_.push_back(static_cast<std::uint8_t>(first | second << 4U));
    }
  }
}

const ShapeTable& ShapeTable::of(Rule rule) {
  if (rule == Rule::freestyle) {
    static const ShapeTable freestyle(Rule::freestyle);
    return freestyle;
  }
  if (rule == Rule::standard) {
    static const ShapeTable standard(Rule::standard);
    return standard;
  }
  static const ShapeTable renju(Rule::renju);
  return renju;
}

}  // namespace plywise::gomoku
