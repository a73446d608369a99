#pragma once

#include "games/gomoku/rules/position.hpp"
#include "games/state.hpp"

namespace plywise::detail {

/// A game of Gomoku or Renju, or nothing if `name` is some other game's.
std::unique_ptr<GameState> make_gomoku_state(std::string_view name, const Setup& setup);

/// The position of such a game, which lives as long as `game` does, unchanged. For any other game,
/// an InputError that says that `user` is only for these.
const gomoku::Position& gomoku_position(const Game& game, std::string_view user);

}  // namespace plywise::detail
