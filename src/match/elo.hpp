#pragma once

#include <cstdint>

namespace plywise {

struct EloEstimate {
  double elo;
  double error;  // half the width of the 95% interval
};

/// The rating lead that a score implies. There must be at least one game.
EloEstimate estimate_elo(std::uint64_t wins, std::uint64_t draws, std::uint64_t losses);

}  // namespace plywise
