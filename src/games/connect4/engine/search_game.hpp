// Connect Four as the search against the clock sees it.
#pragma once

#include "games/connect4/rules/position.hpp"
#include "search/request.hpp"
#include "search/transposition_table.hpp"

namespace plywise::connect4 {

/// A move of the engine's is its column, from 1.
constexpr Column column_of(search::Move move) {
  return Column{move} - 1;
}

/// How far a side is ahead, by the lines that are open to it and the threats that it holds.
int lead_of(const Position& position, Side side);
/// More than that can be.
constexpr int most_lead = 4000;

/// The game must not be over. Throws InputError if the board is too large.
search::Report think(const Position& position, const search::Request& request,
                     search::TranspositionTable& table);

}  // namespace plywise::connect4
