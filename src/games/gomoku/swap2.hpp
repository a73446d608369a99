// The engine's choices in a Swap2 opening, and the random openings that they start from.
#pragma once

#include "core/random.hpp"
#include "plywise/player.hpp"

namespace plywise::detail {

/// Searches a position for some lines, with a percentage of the time for the whole choice.
using Look = std::function<BestMove(const Game&, int lines, int percent)>;

/// As Mover::swap2.
std::vector<std::string> choose_swap2(const Game& game, const Look& look, Random& random);

/// 0, 3 or 5, or an InputError if the game is at no stage of Swap2.
int swap2_stage(const Game& game);

/// Plays legal moves that do not end the game, which must go on. Stones are placed close together.
Game random_opening(Game game, int plies, Random& random);

}  // namespace plywise::detail
