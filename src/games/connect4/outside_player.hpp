// Programs and functions as players of Connect Four. They give a value to some of the columns.
#pragma once

#include "games/connect4/knowledge.hpp"

namespace plywise::connect4 {

/// Throws InputError for a policy file, or an option that means nothing here.
void check_outside_player(const detail::PlayerSpec& spec, const Position& position);

/// The knowledge, the player and the meter's memory must outlive the result.
exact::Strategy<Position> outside_strategy(const detail::PlayerSpec& spec,
                                           const Knowledge& knowledge, Meter& meter);

}  // namespace plywise::connect4
