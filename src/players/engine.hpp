// The search against the clock, for any Game.
#pragma once

#include "players/player_spec.hpp"
#include "search/request.hpp"

namespace plywise::detail {

/// What the player's level and options ask of a search, before any limit of the call.
search::Request request_for(std::string_view game, const EngineSettings& settings,
                            std::uint64_t seed);

}  // namespace plywise::detail
