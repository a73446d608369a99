#include "match/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace plywise {

EloEstimate estimate_elo(std::uint64_t wins, std::uint64_t draws, std::uint64_t losses) {
  const auto games = static_cast<double>(wins + draws + losses);
  const double won = static_cast<double>(wins) / games;
  const double drawn = static_cast<double>(draws) / games;
  // A clean sweep implies an infinite lead, so it is scored as a quarter of a point short of one.
  const double margin = 0.25 / games;
  const double score = std::clamp(won + drawn / 2, margin, 1 - margin);
  const double variance = std::max(0.0, score * (1 - score) - drawn / 4);

  constexpr double z_95 = 1.959963984540054;
  constexpr double elo_per_log_odds = 400 / std::numbers::ln10;
  const double slope = elo_per_log_odds / (score * (1 - score));
  return {elo_per_log_odds * std::log(score / (1 - score)),
          z_95 * slope * std::sqrt(variance / games)};
}

}  // namespace plywise
