#include "games/kinarow/solver/strategy.hpp"

#include <numeric>

#include "exact/numbers.hpp"

namespace plywise::kinarow {

Rational Strategy::probability(const Position& position, const Choice& choice, Cell cell) const {
  Rational probability = odds.random_share / size_of(position.empty());
  if (has(choice.moves, cell)) {
    probability += (1 - odds.random_share) * exact::widened(weight_of(choice, cell)) /
                   exact::widened(total_weight(choice));
  }
  return probability;
}

std::uint64_t weight_of(const Choice& choice, Cell cell) {
  return choice.weights.empty() ? 1 : choice.weights[Cells(choice.moves & (bit(cell) - 1)).size()];
}

std::uint64_t total_weight(const Choice& choice) {
  if (choice.weights.empty()) return Cells(choice.moves).size();
  return std::accumulate(choice.weights.begin(), choice.weights.end(), std::uint64_t{0});
}

Cell draw_from(const Choice& choice, Random& random) {
  Mask moves = choice.moves;
  std::uint64_t drawn = random.below(total_weight(choice));
  for (std::size_t index = 0;; ++index, moves &= moves - 1) {
    const std::uint64_t weight = choice.weights.empty() ? 1 : choice.weights[index];
    if (drawn < weight) return lowest(moves);
    drawn -= weight;
  }
}

}  // namespace plywise::kinarow
