// The built-in players on the fast path. Tests hold each to the textbook search that defines it.
#pragma once

#include "api/player_spec.hpp"
#include "solvers/kinarow/oracle.hpp"
#include "solvers/kinarow/strategy.hpp"

namespace plywise::detail {

/// For positions with at most `most_plies` empty cells. `spec`, `oracle` and `memory` must outlive
/// it.
kinarow::Strategy strategy_of(const PlayerSpec& spec, kinarow::Oracle& oracle, int most_plies,
                              std::optional<std::uint64_t> seed, MemoryAccount& memory);

/// How likely `strategy` is to play `cell` when it favours these moves.
Rational probability_of(const kinarow::Strategy& strategy, const kinarow::Position& position,
                        kinarow::Mask favoured, kinarow::Cell cell);

}  // namespace plywise::detail
