#include "games/gomoku/engine/patterns.hpp"

#include <algorithm>

#include "games/gomoku/engine/weights.hpp"

namespace plywise::gomoku {
namespace {

int count_of(const Shapes& shapes, Shape least, Shape most) {
  return static_cast<int>(std::count_if(
      shapes.begin(), shapes.end(), [=](Shape shape) { return shape >= least && shape <= most; }));
}

Legality legality_of(const Shapes& shapes) {
  if (shapes[0] == Shape::five) return Legality::legal;
  if (count_of(shapes, Shape::foul, Shape::foul) > 0 || shapes[1] >= Shape::four)
    return Legality::forbidden;
  return count_of(shapes, Shape::three, Shape::wide_three) > 1 ? Legality::doubtful
                                                               : Legality::legal;
}

Threat plain_threat(const Shapes& shapes) {
  if (shapes[0] == Shape::five) return Threat::five;
  if (shapes[0] == Shape::open_four || shapes[1] == Shape::four) return Threat::open_four;
  if (shapes[0] == Shape::four) {
    if (shapes[1] >= Shape::three) return Threat::four_three;
    return shapes[1] >= Shape::closed_two ? Threat::four_with_more : Threat::four;
  }
  if (shapes[1] >= Shape::three) return Threat::double_three;
  return shapes[0] >= Shape::three ? Threat::three : Threat::none;
}

/// Black's threes may be false, so nothing that rests on one is certain.
Threat threat_with_fouls(const Shapes& shapes, Legality legality) {
  const Threat threat = plain_threat(shapes);
  if (legality == Legality::forbidden) return Threat::none;
  if (threat == Threat::double_three) return Threat::three;
  const bool is_unsure = threat == Threat::four_three ||
                         (threat == Threat::open_four && legality == Legality::doubtful);
  return is_unsure ? Threat::four_with_more : threat;
}

std::uint16_t key_of(const Shapes& shapes) {
  unsigned key = 0;
  for (const Shape shape : shapes) key = key << 4U | static_cast<unsigned>(shape);
  return static_cast<std::uint16_t>(key);
}

}  // namespace

PatternTable::PatternTable(bool has_fouls) {
  std::size_t count = 0;
  // Counting down, the order with the best shape first comes before every other of the same shapes.
  for (std::size_t key = patterns_.size() - 1; key > 0; --key) {
    Shapes shapes = shapes_in(key);
    std::sort(shapes.rbegin(), shapes.rend());
    if (shapes[0] > Shape::five) continue;
    patterns_[key] =
        key_of(shapes) == key ? add(shapes, has_fouls, ++count) : patterns_[key_of(shapes)];
  }
}

Pattern PatternTable::add(const Shapes& best_first, bool has_fouls, std::size_t index) {
  const Legality legality = has_fouls ? legality_of(best_first) : Legality::legal;
  const Threat threat =
      has_fouls ? threat_with_fouls(best_first, legality) : plain_threat(best_first);
  const bool is_foul =
      legality == Legality::forbidden || (legality == Legality::doubtful && threat < Threat::four);
  const PointWeights weights = weights_of(is_foul ? Shapes{} : best_first);
  const auto is = [&](Threat one, Threat another) -> std::uint16_t {
    return threat == one || threat == another ? 1 : 0;
  };
  Tally& tally = tallies_[index];
  tally[worth_to_mover] = static_cast<std::uint16_t>(weights.to_mover);
  tally[worth_to_enemy] = static_cast<std::uint16_t>(weights.to_enemy);
  tally[fives] = is(Threat::five, Threat::five);
  tally[open_fours] = is(Threat::open_four, Threat::open_four);
  tally[forks] = is(Threat::four_three, Threat::double_three);
  tally[good_fours] = is(Threat::four_three, Threat::four_with_more);
  tally[any_fours] = best_first[0] >= Shape::four ? 1 : 0;
  priors_[index] = {static_cast<std::int16_t>(weights.attack),
                    static_cast<std::int16_t>(weights.defence)};
  legalities_[index] = legality;
  return static_cast<Pattern>(static_cast<std::size_t>(threat) << index_bits | index);
}

const PatternTable& PatternTable::of(bool has_fouls) {
  if (has_fouls) {
    static const PatternTable with_fouls(true);
    return with_fouls;
  }
  static const PatternTable plain(false);
  return plain;
}

}  // namespace plywise::gomoku
