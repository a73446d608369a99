// Openings of our own making.
#pragma once

#include "core/random.hpp"
#include "plywise/game.hpp"

namespace plywise {

/// A few random moves, after which the engine finds the game roughly level. Unless stones are
/// placed at will, it is more often a line of moves that the engine finds plausible. Shards rely on
/// the same random numbers giving the same opening.
Game opening_for_self_play(const Game& start, Random& random);

/// Random moves too, held closer to level, and long enough that the engine adds no variety of its
/// own.
Game opening_for_match(const Game& start, Random& random);

}  // namespace plywise
