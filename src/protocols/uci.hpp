#pragma once

#include "plywise/player.hpp"
#include "protocols/channel.hpp"

namespace plywise::protocols {

/// Whether a manager that begins with this line speaks UCI or UCCI.
bool is_uci(std::string_view first_line);

/// Plays Xiangqi until `quit` or the end of the input.
void serve_uci(Channel& channel, const Player& engine, const Budget& budget, std::uint64_t seed);

}  // namespace plywise::protocols
