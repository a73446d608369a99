// Players that are not built in.
#pragma once

#include <memory>
#include <string>

#include "formats/datum.hpp"
#include "players/player_spec.hpp"

namespace plywise::detail {

PlayerSpec file_player(const std::string& path, const PlayerOptions& options);
PlayerSpec program_player(const std::string& command, const PlayerOptions& options);
PlayerSpec function_player(std::string name, PolicyFunction function, const PlayerOptions& options);

/// Policies that are already in memory: what JSON could hold, and the bytes of an .npy file.
PlayerSpec tree_player(std::string name, formats::Datum tree, const PlayerOptions& options);
PlayerSpec array_player(std::string name, std::string npy, const PlayerOptions& options);

/// The bytes of a file in any format that `file:` reads.
PlayerSpec bytes_player(std::string name, std::shared_ptr<const std::string> bytes,
                        const PlayerOptions& options);

}  // namespace plywise::detail
