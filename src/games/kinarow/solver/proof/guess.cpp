#include "games/kinarow/solver/proof/guess.hpp"

#include <cmath>

namespace plywise::kinarow {
namespace {

/// By the stones that a line lacks. One that lacks four weighs 1/16.
using LineWeights = std::array<float, most_cells + 1>;

constexpr LineWeights falling_by(float ratio) {
  LineWeights weights{ratio * ratio * ratio * ratio / 16};
  for (std::size_t lacks = 1; lacks < weights.size(); ++lacks) {
    weights[lacks] = weights[lacks - 1] / ratio;
  }
  return weights;
}

float total_weight(const Lines& lines, Mask open, const LineWeights& weights) {
  float total = 0;
  for (const Mask line : lines) total += weights[Cells(line & open).size()];
  return total;
}

/// Greater where heavy lines cross, which is what makes forks and spoils pairings.
float crossing_weight(const Lines& lines, Mask open, const LineWeights& weights) {
  std::array<float, most_cells> by_cell{};
  for (const Mask line : lines) {
    const float weight = weights[Cells(line & open).size()];
    for (const Cell cell : Cells(line & open)) by_cell[cell] += weight;
  }
  float squares = 0;
  for (const Cell cell : Cells(open)) squares += by_cell[cell] * by_cell[cell];
  return std::sqrt(squares);
}

/// As powers of e.
struct Hardness {
  float to_win;
  float to_stop;
};

// The factors in these two were tuned on the time to prove 7,7,5, 8,4,4 and parts of larger boards.

Hardness when_blocking(const Residue& residue) {
  static constexpr LineWeights weights = falling_by(1.75F);
  const Lines& lines = residue.attack();
  const float attack = 0.2F * total_weight(lines, residue.open, weights) +
                       0.8F * crossing_weight(lines, residue.open, weights) +
                       (residue.contest.attacker_moves ? 0.3F : -0.3F);
  const auto crowding = static_cast<float>(static_cast<int>(lines.size()) - size_of(residue.open));
  return {-2 * attack, 2.6F * attack + 0.05F * crowding};
}

Hardness when_racing(const Residue& residue) {
  static constexpr LineWeights weights = falling_by(2);
  const bool attacks = residue.contest.attacker_moves;
  const float attack =
      total_weight(residue.attack(), residue.open, weights) + (attacks ? 0.45F : -0.45F);
  const float counter =
      total_weight(attacks ? residue.enemy : residue.mover, residue.open, weights);
  const auto room = static_cast<float>(size_of(residue.open));
  return {counter - 4 * attack, 2.9F * (attack - 0.74F * counter) - 0.1F * room};
}

}  // namespace

exact::Costs guess_costs(const Residue& residue) {
  const Hardness hardness =
      residue.contest.blocking_only ? when_blocking(residue) : when_racing(residue);
  const auto cost = [](float power) { return std::exp(std::clamp(power, -12.0F, 12.0F)); };
  exact::Costs costs{cost(hardness.to_win), cost(hardness.to_stop)};
  if (!residue.contest.attacker_moves) std::swap(costs.success, costs.failure);
  const auto is_threat = [&](Mask line) { return !has_several(line & residue.open); };
  if (std::ranges::any_of(residue.enemy, is_threat)) costs.failure /= 2;
  return costs;
}

}  // namespace plywise::kinarow
