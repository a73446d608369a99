#include "games/gomoku/engine/weights.hpp"

#include "games/gomoku/engine/fitted.hpp"

namespace plywise::gomoku {

PointWeights weights_of(const Shapes& best_first) {
  // The fit never sees these, as the threats alone decide such positions.
  if (best_first[0] == Shape::five) return {2000, 800, 12'000, 6000};
  PointWeights sum{};
  if (best_first[0] == Shape::open_four || best_first[1] == Shape::four) sum = {1500, 0, 1500, 0};
  for (const std::size_t pair : pairs_of(best_first)) {
    sum.to_mover += pair_weights[pair].to_mover;
    sum.to_enemy += pair_weights[pair].to_enemy;
    sum.attack += pair_weights[pair].attack;
    sum.defence += pair_weights[pair].defence;
  }
  return sum;
}

}  // namespace plywise::gomoku
