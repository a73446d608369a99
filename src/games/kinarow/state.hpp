#pragma once

#include <memory>

#include "games/kinarow/rules/position.hpp"
#include "games/state.hpp"

namespace plywise::detail {

/// A game of k in a row, or nothing if `name` is some other game's.
std::unique_ptr<GameState> make_kinarow_state(std::string_view name, const Setup& setup);

bool is_kinarow(const Game& game);

/// The position of a game of k in a row, or an InputError for any other game. It lives as long as
/// `game` does, unchanged.
const kinarow::Position& kinarow_position(const Game& game);

/// The same, or an InputError if the game is over.
const kinarow::Position& unfinished_position(const Game& game);

template <class CellList>
std::vector<std::string> move_names(const CellList& cells) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const kinarow::Cell cell : cells) names.push_back(std::to_string(cell));
  return names;
}

}  // namespace plywise::detail
