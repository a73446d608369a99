// Exact scores, in the solvers' convention: 0 for a draw, and for a win 1 and one more for each
// stone that the winner has left.
#pragma once

#include <memory>

#include "core/meter.hpp"
#include "games/connect4/rules/position.hpp"
#include "platform/vectors.hpp"

namespace plywise::connect4 {

/// For one size of board. Safe to share between threads, which help each other.
class Solver {
 public:
  static constexpr int any_score = most_solved_cells;

  /// The board has at most `most_solved_cells`.
  static std::unique_ptr<Solver> make(int width, int height, MemoryAccount& memory,
                                      Vectors vectors = usable_vectors());
  virtual ~Solver() = default;

  /// For the side to move, and cut off at the two limits. Closer ones cost less.
  virtual int score(const Position& position, int least, int most, Worker& worker) = 0;
};

}  // namespace plywise::connect4
