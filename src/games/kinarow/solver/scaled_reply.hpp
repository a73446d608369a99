// The best reply by branch and bound on whole numbers.
#pragma once

#include "games/kinarow/solver/chance_game.hpp"

namespace plywise::kinarow {

/// For positions with at most `most_plies` empty cells, and an opponent whose choices have no
/// weights. The Oracle must outlive it.
std::unique_ptr<exact::BestReply<Position>> scaled_reply(Oracle& oracle,
                                                         const ExpectationTask& task,
                                                         int most_plies, MemoryAccount& memory);

}  // namespace plywise::kinarow
