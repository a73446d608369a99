#include "match/statistics.hpp"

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

void check_sprt(const Sprt& sprt) {
  if (!(sprt.elo0 < sprt.elo1) || sprt.elo0 < -1000 || sprt.elo1 > 1000) {
    throw InputError("a sequential test needs two leads from -1000 to 1000, the lower first");
  }
  const auto is_error_rate = [](double rate) { return rate > 0 && rate < 0.5; };
  if (!is_error_rate(sprt.alpha) || !is_error_rate(sprt.beta)) {
    throw InputError("the error rates of a sequential test must lie between 0 and 0.5");
  }
}

SprtState sprt_state(const Sprt& sprt, const MatchResult& result) {
  // The normal approximation to the generalised test. Half a win and half a loss are added for the
  // variance, which a short run of like results would otherwise put at 0.
  const auto wins = static_cast<double>(result.wins);
  const auto draws = static_cast<double>(result.draws);
  const auto games = wins + draws + static_cast<double>(result.losses);
  const double mean = (wins + draws / 2 + 0.5) / (games + 1);
  const double variance = mean * (1 - mean) - draws / 4 / (games + 1);
  const auto expected = [](double elo) { return 1 / (1 + std::pow(10, -elo / 400)); };
  const double low = expected(sprt.elo0);
  const double high = expected(sprt.elo1);
  SprtState state{(high - low) * (2 * wins + draws - games * (low + high)) / (2 * variance),
                  std::log(sprt.beta / (1 - sprt.alpha)), std::log((1 - sprt.beta) / sprt.alpha)};
  if (state.llr <= state.lower) state.accepted = 0;
  if (state.llr >= state.upper) state.accepted = 1;
  return state;
}

}  // namespace plywise
