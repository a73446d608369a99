#include "games/gomoku/engine/shapes.hpp"

#include <bit>

namespace plywise::gomoku {
namespace {

/// A line has `shape` if at least `steps` of its points would each make one from `least` to `most`.
struct Definition {
  Shape shape;
  int steps;
  Shape least;
  Shape most = least;
};

constexpr std::array<Definition, 11> definitions{{
    {Shape::open_four, 2, Shape::five},
    {Shape::four, 1, Shape::five},
    {Shape::wide_three, 2, Shape::open_four},
    {Shape::three, 1, Shape::open_four},
    {Shape::closed_three, 1, Shape::four},
    {Shape::widest_two, 4, Shape::three, Shape::wide_three},
    {Shape::wide_two, 3, Shape::three, Shape::wide_three},
    {Shape::two, 1, Shape::three, Shape::wide_three},
    {Shape::closed_two, 1, Shape::closed_three},
    {Shape::one, 1, Shape::two, Shape::widest_two},
    {Shape::closed_one, 1, Shape::closed_two},
}};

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
    for (const auto& [defined, steps, least, most] : definitions) {
      unsigned points = 0;
      for (auto next = static_cast<std::size_t>(least); next <= static_cast<std::size_t>(most);
           ++next)
        points |= ways[next];
      if (std::popcount(points) < steps) continue;
      // The two ends of one four are five points apart. Any other pair belongs to two fours.
      const bool is_two_fours = defined == Shape::open_four && (points & points >> 5U) == 0;
      return has_fouls_ && is_two_fours ? Shape::foul : defined;
    }
    return Shape::dead;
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
