// What the network sees of a board. Weights are stored by these numbers, so a change to them needs
// a new version of the weights' format.
//
// An empty point gives each side a feature on each of its four lines, made of:
//   the shape along that line, the two best shapes across it, and the other side's threat there.
#pragma once

#include "games/gomoku/engine/pattern_board.hpp"
#include "nn/line_network.hpp"

namespace plywise::gomoku {

/// A feature's number has these digits, the most significant first. The first tells a side that has
/// fouls from one that has none. All but the last are 0 for a *blank*, which has no weights.
constexpr std::array<std::size_t, 4> feature_digits{2, 12, 36, 4};
constexpr std::size_t feature_count =
    feature_digits[0] * feature_digits[1] * feature_digits[2] * feature_digits[3];
constexpr std::size_t blank_features = feature_digits[3];

/// A feature's row is stored as the sum of two *parts*. One is for all its digits but the last. The
/// other, numbered after those, is for the shape along, the best one across, and the last digit.
constexpr std::size_t grade_count = 8;
constexpr std::size_t shape_parts = feature_count / feature_digits[3];
constexpr std::size_t part_count =
    shape_parts + feature_digits[1] * grade_count * feature_digits[3];
std::array<std::size_t, 2> parts_of(std::size_t feature);

/// Whether the other side has a threat at the point, or is forbidden it and so has only blanks.
constexpr bool tells_of_rival(nn::Site site) {
  return site % feature_digits[3] != 0;
}

/// How many lines are long enough for a five, and the numbers of those through a point. A shorter
/// one has only blank features, and is given as 0.
std::size_t line_count(const Variant& variant);
nn::Crossing lines_through(const Variant& variant, Point point);

class FeatureTable {
 public:
  explicit FeatureTable(const Variant& variant);

  /// Black's and White's.
  [[nodiscard]] std::array<nn::Site, 2> sites(const PatternBoard& board, Point point) const {
    const Entry black = black_[board.shapes(Side::first, point)];
    const Entry white = white_[board.shapes(Side::second, point)];
    return {site(black, white), site(white, black)};
  }

 private:
  /// For four shapes: their features. The last digit of each is what they give to the other side.
  using Entry = nn::Site;

  static nn::Site site(Entry own, Entry rivals) {
    constexpr nn::Site last_digits = 0x0003'0003'0003'0003;
    return (own & ~last_digits) | (rivals & last_digits);
  }

  const Entry* black_;
  const Entry* white_;
};

}  // namespace plywise::gomoku
