// What a score says about strength.
#pragma once

#include <span>

#include "plywise/match.hpp"

namespace plywise {

/// How often each score came up, evenly spaced from 0 to 1: three counts for games, and five for
/// pairs of games, which is known as the pentanomial model.
using ScoreCounts = std::span<const std::uint64_t>;

struct EloEstimate {
  double elo;
  double error;  // half the width of the 95% interval
};

/// The rating lead that a score implies. There must be at least one game.
EloEstimate estimate_elo(std::uint64_t wins, std::uint64_t draws, std::uint64_t losses);
/// The same, with the error that the pairs show if there are any.
EloEstimate estimate_elo(const std::array<std::uint64_t, 3>& games,
                         const std::array<std::uint64_t, 5>& pairs);

/// Throws InputError unless the test can end.
void check_sprt(const Sprt& sprt);

SprtState sprt_state(const Sprt& sprt, ScoreCounts counts);

}  // namespace plywise
