#include "players/levels.hpp"

#include <array>

#include "players/player_spec.hpp"

namespace plywise::detail {
namespace {

using Levels = std::array<Level, top_level>;

// bench/levels.py measures the steps.
constexpr Levels with_stones{{
    {2, 500, 10},
    {2, 30, 10},
    {1, 900},
    {1, 330},
    {2, 200},
    {3, 80},
    {5, 45},
    {7, 22},
    {9, 10},
    {search::deepest_ply, 0},
}};

constexpr Levels in_xiangqi{{
    {2, 300, 10},
    {1, 340},
    {2, 175},
    {3, 120},
    {4, 73},
    {5, 52},
    {6, 32},
    {7, 17},
    {9, 8},
    {search::deepest_ply, 0},
}};

}  // namespace

Level level_in(std::string_view game, int level) {
  return (game == "xiangqi" ? in_xiangqi : with_stones).at(static_cast<std::size_t>(level - 1));
}

}  // namespace plywise::detail
