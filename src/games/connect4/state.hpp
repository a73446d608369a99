#pragma once

#include "games/connect4/rules/position.hpp"
#include "games/descriptor.hpp"

namespace plywise::connect4 {

const detail::Descriptor& descriptor();

/// As Descriptor::start.
std::unique_ptr<detail::GameState> start(std::string_view name, const Setup& setup);

/// Throws InputError if it is another game.
const Position& position_of(const Game& game);

}  // namespace plywise::connect4
