#include "engines/gomoku/weights.hpp"

#include <algorithm>

namespace plywise::gomoku {
namespace {

struct LineWeights {
  int worth;
  int promise;
  /// Two lines that cross are worth the product of these more than they are apart.
  int crossing;
};

// Set by hand, in the order of Shape.
constexpr std::array<LineWeights, shape_count> lines{{
    {0, 0, 0},
    {0, 0, 0},
    {0, 2, 0},
    {0, 6, 0},
    {2, 14, 1},
    {6, 40, 2},
    {8, 52, 3},
    {10, 60, 3},
    {10, 56, 4},
    {30, 130, 9},
    {40, 170, 10},
    {30, 60, 10},
    {100, 900, 0},
    {200, 4000, 0},
}};

}  // namespace

PointWeights weights_of(const std::array<Shape, 4>& best_first) {
  int worth = 0;
  int promise = 0;
  int crossings = 0;
  int earlier = 0;
  for (const Shape shape : best_first) {
    const LineWeights& line = lines[static_cast<std::size_t>(shape)];
    worth += line.worth;
    promise += line.promise;
    crossings += earlier * line.crossing;
    earlier += line.crossing;
  }
  return {worth * 3 / 2 + 3 * crossings, worth + crossings, promise + 5 * crossings,
          (promise + 5 * crossings) * 2 / 3};
}

}  // namespace plywise::gomoku
