// What a score says about strength.
#pragma once

#include "plywise/match.hpp"

namespace plywise {

struct EloEstimate {
  double elo;
  double error;  // half the width of the 95% interval
};

/// The rating lead that a score implies. There must be at least one game.
EloEstimate estimate_elo(std::uint64_t wins, std::uint64_t draws, std::uint64_t losses);

/// Throws InputError unless the test can end.
void check_sprt(const Sprt& sprt);

SprtState sprt_state(const Sprt& sprt, const MatchResult& result);

}  // namespace plywise
