#pragma once

#include "games/descriptor.hpp"
#include "games/xiangqi/rules/position.hpp"

namespace plywise::xiangqi {

const detail::Descriptor& descriptor();

/// Null if `name` is some other game's.
std::unique_ptr<detail::GameState> start(std::string_view name, const Setup& setup);

/// It lasts as long as `game` does, unchanged. Throws InputError for any other kind of game.
const Position& position_of(const Game& game);

}  // namespace plywise::xiangqi
