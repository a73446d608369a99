#pragma once

#include "core/random.hpp"
#include "plywise/game.hpp"

namespace plywise::detail {

/// Plays legal moves that do not end the game, which must go on. Stones are placed close together.
Game random_opening(Game game, int plies, Random& random);

}  // namespace plywise::detail
