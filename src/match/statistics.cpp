#include "match/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace plywise {
namespace {

/// Of the results, under the likeliest chances of a win, a draw and a loss that make this lead.
double log_likelihood(double elo, const MatchResult& result) {
  const double score = 1 / (1 + std::pow(10, -elo / 400));
  const auto term = [](std::uint64_t count, double chance) {
    return count == 0 ? 0 : static_cast<double>(count) * std::log(chance);
  };
  const auto given = [&](double half_draws) {
    return term(result.wins, score - half_draws) + term(result.draws, 2 * half_draws) +
           term(result.losses, 1 - score - half_draws);
  };
  // It has one peak, so a third of the range can be ruled out at each step.
  double low = 0;
  double high = std::min(score, 1 - score);
  for (int step = 0; step < 60; ++step) {
    const double third = (high - low) / 3;
    if (given(low + third) < given(high - third)) {
      low += third;
    } else {
      high -= third;
    }
  }
  return given((low + high) / 2);
}

}  // namespace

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
  SprtState state{log_likelihood(sprt.elo1, result) - log_likelihood(sprt.elo0, result),
                  std::log(sprt.beta / (1 - sprt.alpha)), std::log((1 - sprt.beta) / sprt.alpha)};
  if (state.llr <= state.lower) state.accepted = 0;
  if (state.llr >= state.upper) state.accepted = 1;
  return state;
}

}  // namespace plywise
