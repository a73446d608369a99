// How the engine is weakened at each level.
#pragma once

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

}  // namespace plywise::search
