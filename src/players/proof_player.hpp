// The player `proof:FILE`.
#pragma once

#include "players/player_spec.hpp"

namespace plywise::detail {

PlayerSpec proof_player(const std::string& path, const PlayerOptions& options);

}  // namespace plywise::detail
