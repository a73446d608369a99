// The moves that Renju forbids to Black.
#pragma once

#include "games/gomoku/rules/grid.hpp"

namespace plywise::gomoku {

enum class Foul : std::uint8_t { none, overline, double_four, double_three };

/// What a black stone on this empty point would be.
Foul foul_at(const Grid& grid, Point point);

/// "an overline", "two fours", "two open threes"
std::string_view to_string(Foul foul);

}  // namespace plywise::gomoku
