// A point's four shapes, taken together: its threat, and what it is worth.
#pragma once

#include "games/gomoku/engine/shapes.hpp"

namespace plywise::gomoku {

/// What a stone on the point would threaten. From `double_three` up, it is certain to be as named.
enum class Threat : std::uint8_t {
  none,
  three,
  double_three,
  four,
  four_with_more,  // and at least a two in another line
  four_three,
  open_four,  // or two fours
  five,
};

/// Four shapes in any order, with their threat:  | 0 | threat 3 | index 12 |
using Pattern = std::uint16_t;

constexpr unsigned index_bits = 12;

constexpr Threat threat_of(Pattern pattern) {
  return static_cast<Threat>(pattern >> index_bits);
}

/// What one point adds to its side's totals. They are summed in one vector instruction.
using Tally = std::uint16_t __attribute__((vector_size(16)));

/// The places in a Tally.
enum Total : std::uint8_t {
  worth_to_mover,
  worth_to_enemy,
  fives,
  open_fours,
  forks,       // four-threes and double threes
  good_fours,  // `four_with_more` and `four_three`
  any_fours,   // even those that are forbidden for now
};

/// Whether the shapes forbid the point to Black. Threes may be false, so they leave a doubt.
enum class Legality : std::uint8_t { legal, doubtful, forbidden };

struct Promise {
  std::int16_t attack;   // of playing on a point with this pattern of one's own
  std::int16_t defence;  // and with this pattern of the opponent's
};

class PatternTable {
 public:
  static const PatternTable& of(bool has_fouls);

  /// `shapes` has four bits for each direction. An occupied point has the pattern 0.
  [[nodiscard]] Pattern pattern(std::uint16_t shapes) const { return patterns_[shapes]; }
  [[nodiscard]] const Tally& tally(Pattern pattern) const { return tallies_[index_of(pattern)]; }
  [[nodiscard]] Promise prior(Pattern pattern) const { return priors_[index_of(pattern)]; }
  [[nodiscard]] Legality legality(Pattern pattern) const { return legalities_[index_of(pattern)]; }

 private:
  static constexpr std::size_t most_patterns = std::size_t{1} << index_bits;

  explicit PatternTable(bool has_fouls);
  Pattern add(const std::array<Shape, 4>& best_first, bool has_fouls, std::size_t index);
  static std::size_t index_of(Pattern pattern) { return pattern % most_patterns; }

  std::array<Pattern, 65536> patterns_{};
  std::array<Tally, most_patterns> tallies_{};
  std::array<Promise, most_patterns> priors_{};
  std::array<Legality, most_patterns> legalities_{};
};

}  // namespace plywise::gomoku
