// The moves of a user's game, as text.
#pragma once

#include <span>

#include "core/move_sets.hpp"
#include "players/asked_player.hpp"
#include "players/outside_player.hpp"

namespace plywise::own {

/// Throws BrokenRule if two are alike, or one is empty.
void check_names(std::span<const std::string> legal, const std::function<std::string()>& position);

/// The place of a name. Throws InputError if it is not among them.
std::size_t place_of(std::string_view move, std::span<const std::string> legal,
                     const std::function<std::string()>& position);

/// Takes the first move off the text: the longest of `legal` that it begins with, or else a word.
/// Empty at the end of the text.
std::string_view take_move(std::string_view& text, std::span<const std::string> legal);

/// Throws InputError for a player that needs a board.
void check_plays(const detail::PlayerSpec& spec, const std::string& game);

}  // namespace plywise::own
