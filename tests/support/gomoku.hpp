// Random positions of Gomoku, and proofs by brute force.
#pragma once

#include "games/gomoku/state.hpp"
#include "support/support.hpp"

namespace plywise::test {

/// An unfinished game whose stones lie in a box of this size, so that they make many threats.
Game crowded_game(Random& random, std::string_view name, int stones, int box);

/// Under any of the three rules.
std::string any_gomoku(Random& random);

using gomoku::position_of;

/// Whether the side to move wins within `plies`, with every legal move of both sides tried.
bool wins_within(gomoku::Position& position, int plies);
bool loses_within(gomoku::Position& position, int plies);

}  // namespace plywise::test
