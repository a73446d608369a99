#pragma once

#include "plywise/player.hpp"
#include "protocols/channel.hpp"

namespace plywise::protocols {

/// Plays as a Gomocup engine, with Yixin-Board's commands, until END or the end of the input. The
/// level and the budget hold until the manager says otherwise.
void serve_gomocup(Channel& channel, const Player& engine, const Budget& budget,
                   std::uint64_t seed);

}  // namespace plywise::protocols
