// What the patterns are worth.
#pragma once

#include "engines/gomoku/shapes.hpp"

namespace plywise::gomoku {

/// Worth is summed over a side's empty points, in this many parts to a point of score.
constexpr int worth_scale = 4;

struct PointWeights {
  /// The point's worth to its side, when that is to move and when it is not.
  int to_mover;
  int to_waiter;
  /// For ordering: the promise of taking the point oneself, and of taking it from the opponent.
  int attack;
  int defence;
};

constexpr PointWeights foul_weights{-20, -20, 0, 0};

/// The worth of having the move.
constexpr int tempo = 30;

PointWeights weights_of(const std::array<Shape, 4>& best_first);

}  // namespace plywise::gomoku
