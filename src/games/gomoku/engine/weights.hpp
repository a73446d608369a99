// What the patterns are worth.
#pragma once

#include <algorithm>

#include "games/gomoku/engine/shapes.hpp"

namespace plywise::gomoku {

using Shapes = std::array<Shape, 4>;

/// From four bits for each direction.
constexpr Shapes shapes_in(std::size_t key) {
  const auto line = [=](unsigned shift) { return static_cast<Shape>(key >> shift & 15U); };
  return {line(0), line(4), line(8), line(12)};
}

constexpr std::size_t pair_count = shape_count * (shape_count + 1) / 2;

/// A point's weights are the sums of those of its six pairs of lines.
constexpr std::array<std::size_t, 6> pairs_of(const Shapes& shapes) {
  const auto pair = [&](std::size_t one, std::size_t another) {
    const auto high = static_cast<std::size_t>(std::max(shapes[one], shapes[another]));
    return high * (high + 1) / 2 + static_cast<std::size_t>(std::min(shapes[one], shapes[another]));
  };
  return {pair(0, 1), pair(0, 2), pair(0, 3), pair(1, 2), pair(1, 3), pair(2, 3)};
}

/// Worth is summed over a side's empty points, in this many parts to a point of score.
constexpr int worth_scale = 8;

struct PointWeights {
  /// The point's worth to its side, when that is to move and when it is not.
  int to_mover;
  int to_enemy;
  /// For ordering: the prior of taking the point oneself, and of taking it from the opponent.
  int attack;
  int defence;
};

PointWeights weights_of(const Shapes& best_first);

}  // namespace plywise::gomoku
