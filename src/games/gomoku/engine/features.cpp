#include "games/gomoku/engine/features.hpp"

#include "games/gomoku/engine/weights.hpp"

namespace plywise::gomoku {
namespace {

/// A diagonal within this many of a corner is too short.
constexpr int corner = 4;

int diagonal_count(const Variant& variant) {
  return variant.width + variant.height - 1 - 2 * corner;
}

/// Below `grade_count`.
std::size_t grade_of(Shape shape) {
  constexpr std::array<std::size_t, shape_count> grades{0, 0, 0, 1, 2, 3, 4, 4, 5, 6, 6, 7, 7, 7};
  return grades[static_cast<std::size_t>(shape)];
}

nn::Feature feature_of(const Shapes& shapes, std::size_t line, bool has_fouls) {
  const Shape along = shapes[line];
  const auto [low, high] = std::minmax(shapes[line ^ 1U], shapes[line ^ 2U]);
  const Shape best = std::max(high, shapes[line ^ 3U]);
  const Shape second = std::clamp(shapes[line ^ 3U], low, high);
  if (along < Shape::closed_one || (along <= Shape::one && best < Shape::closed_three)) return 0;
  const std::array<std::size_t, 4> digits{
      has_fouls ? 1U : 0U, static_cast<std::size_t>(std::min(along, Shape::open_four)) - 1,
      grade_of(best) * (grade_of(best) + 1) / 2 + grade_of(second), 0};
  std::size_t number = 0;
  for (std::size_t place = 0; place < digits.size(); ++place)
    number = number * feature_digits[place] + digits[place];
  return static_cast<nn::Feature>(number);
}

nn::Feature seen_by_rival(Threat threat, Legality legality) {
  if (threat >= Threat::four) return 2;
  if (legality != Legality::legal) return 3;
  return threat == Threat::none ? 0 : 1;
}

std::vector<nn::Site> make_entries(bool has_fouls) {
  const PatternTable& patterns = PatternTable::of(has_fouls);
  std::vector<nn::Site> made(UINT16_MAX + 1);
  for (std::size_t key = 0; key < made.size(); ++key) {
    const Pattern pattern = patterns.pattern(static_cast<std::uint16_t>(key));
    if (pattern == 0) continue;
    const Legality legality = patterns.legality(pattern);
    for (std::size_t line = 0; line < 4; ++line) {
      const nn::Site feature =
          legality == Legality::forbidden ? 0 : feature_of(shapes_in(key), line, has_fouls);
      made[key] |= (feature + seen_by_rival(threat_of(pattern), legality)) << (16 * line);
    }
  }
  return made;
}

const std::vector<nn::Site>& entries(bool has_fouls) {
  if (has_fouls) {
    static const auto with_fouls = make_entries(true);
    return with_fouls;
  }
  static const auto plain = make_entries(false);
  return plain;
}

}  // namespace

std::array<std::size_t, 2> parts_of(std::size_t feature) {
  const std::size_t shapes = feature / feature_digits[3];
  const std::size_t along = shapes / feature_digits[2] % feature_digits[1];
  std::size_t best = 0;
  while ((best + 1) * (best + 2) / 2 <= shapes % feature_digits[2]) ++best;
  return {shapes, shape_parts + (along * grade_count + best) * feature_digits[3] +
                      feature % feature_digits[3]};
}

std::size_t line_count(const Variant& variant) {
  const int count = variant.height + variant.width + 2 * diagonal_count(variant);
  return static_cast<std::size_t>(count);
}

nn::Crossing lines_through(const Variant& variant, Point point) {
  const int column = column_of(point);
  const int row = row_of(point);
  const int straight = variant.height + variant.width;
  const int diagonals = diagonal_count(variant);
  const auto diagonal = [&](int first, int from_corner) {
    const int number = from_corner - corner;
    return static_cast<std::uint8_t>(number >= 0 && number < diagonals ? first + number : 0);
  };
  return {static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(variant.height + column),
          diagonal(straight, column - row + variant.height - 1),
          diagonal(straight + diagonals, column + row)};
}

FeatureTable::FeatureTable(const Variant& variant)
    : black_(entries(variant.has_fouls(Side::first)).data()), white_(entries(false).data()) {}

}  // namespace plywise::gomoku
