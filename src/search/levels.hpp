// How the engine is weakened at each level.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "search/types.hpp"

namespace plywise::search {

constexpr int top_level = 10;

struct Level {
  int depth;
  Score noise;
  /// Set for those that use no network and do not look for threats: how many moves they compare.
  std::optional<std::size_t> width{};
};

/// A game may have its own, so that they rise in even steps. bench/levels.py measures the steps.
/// A level below the top keeps its strength from release to release, so its noise is raised as the
/// engine gains.
using Levels = std::array<Level, top_level>;

constexpr Levels usual_levels{{
    {2, 500, 10},
    {2, 30, 10},
    {1, 900},
    {1, 330},
    {2, 200},
    {3, 80},
    {5, 45},
    {7, 22},
    {9, 10},
    {deepest_ply, 0},
}};

/// The strength of each level on a scale of the game's own, from `least_elo` by the measured steps.
using Ratings = std::array<int, top_level>;

constexpr int least_elo = 100;
constexpr int most_elo = 4000;
constexpr Ratings usual_ratings{100, 350, 520, 710, 990, 1240, 1520, 1780, 2060, 2400};

/// Between two levels, each move is one or the other's. `chance` is drawn from 0 to 1.
inline int level_for(int elo, const Ratings& ratings, double chance) {
  const auto above = std::ranges::lower_bound(ratings, std::min(elo, ratings.back()));
  const int level = static_cast<int>(above - ratings.begin()) + 1;
  if (*above <= elo) return level;
  const double way_up = static_cast<double>(elo - above[-1]) / (*above - above[-1]);
  return chance < way_up ? level : level - 1;
}

}  // namespace plywise::search
