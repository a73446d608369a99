// The built-in players on the fast path. Tests hold each to the textbook search that defines it.
#pragma once

#include "games/kinarow/solver/oracle.hpp"
#include "games/kinarow/solver/strategy.hpp"
#include "players/player_spec.hpp"

namespace plywise::detail {

/// For positions with at most `most_plies` empty cells. `spec`, `oracle` and the meter's memory
/// must outlive it.
kinarow::Strategy strategy_of(const PlayerSpec& spec, kinarow::Oracle& oracle, int most_plies,
                              std::optional<std::uint64_t> seed, Meter& meter);

/// For play alone, on one thread: a level of the engine, whose move is drawn afresh each time.
kinarow::Strategy erring_engine(const PlayerSpec& spec, Random& random, MemoryAccount& memory);

}  // namespace plywise::detail
