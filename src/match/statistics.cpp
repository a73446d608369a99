#include "match/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace plywise {
namespace {

constexpr double z_95 = 1.959963984540054;
constexpr double elo_per_log_odds = 400 / std::numbers::ln10;

/// The sum of `term`, given its score, over every game or pair.
template <class Term>
double sum_over(ScoreCounts counts, Term term) {
  double sum = 0;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] == 0) continue;
    sum += static_cast<double>(counts[index]) *
           term(static_cast<double>(index) / static_cast<double>(counts.size() - 1));
  }
  return sum;
}

/// How much less likely the counts are under the likeliest chances that make this lead, than under
/// their own frequencies, as a logarithm. It is the peak of a function of one Lagrange multiplier:
/// see Van den Bergh's notes on the generalised sequential test of Fishtest.
double misfit(double elo, ScoreCounts counts) {
  const double mean = 1 / (1 + std::pow(10, -elo / 400));
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  for (int step = 0; step < 45; ++step) {
    const double middle = (low + high) / 2;
    const double slope = sum_over(
        counts, [&](double score) { return (score - mean) / (1 + middle * (score - mean)); });
    (slope > 0 ? low : high) = middle;
  }
  return sum_over(counts,
                  [&](double score) { return std::log1p((low + high) / 2 * (score - mean)); });
}

}  // namespace

EloEstimate estimate_elo(std::uint64_t wins, std::uint64_t draws, std::uint64_t losses) {
  return estimate_elo({losses, draws, wins}, {});
}

EloEstimate estimate_elo(const std::array<std::uint64_t, 3>& games,
                         const std::array<std::uint64_t, 5>& pairs) {
  const auto one = [](double /*score*/) { return 1.0; };
  const auto itself = [](double score) { return score; };
  const double played = sum_over(games, one);
  // A clean sweep implies an infinite lead, so it is scored as a quarter of a point short of one.
  const double margin = 0.25 / played;
  const double score = std::clamp(sum_over(games, itself) / played, margin, 1 - margin);
  const double drawn = static_cast<double>(games[1]) / played;
  double variance = std::max(0.0, score * (1 - score) - drawn / 4) / played;

  if (const double paired = sum_over(pairs, one); paired > 0) {
    const double mean = sum_over(pairs, itself) / paired;
    const double squares =
        sum_over(pairs, [&](double each) { return (each - mean) * (each - mean); });
    // Pairs that all score alike are not certainty: they vary at least as one pair of tosses does.
    variance = std::max(squares, 0.125) / (paired * paired);
  }
  const double slope = elo_per_log_odds / (score * (1 - score));
  return {elo_per_log_odds * std::log(score / (1 - score)), z_95 * slope * std::sqrt(variance)};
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

SprtState sprt_state(const Sprt& sprt, ScoreCounts counts) {
  SprtState state{misfit(sprt.elo0, counts) - misfit(sprt.elo1, counts),
                  std::log(sprt.beta / (1 - sprt.alpha)), std::log((1 - sprt.beta) / sprt.alpha)};
  if (state.llr <= state.lower) state.accepted = 0;
  if (state.llr >= state.upper) state.accepted = 1;
  return state;
}

}  // namespace plywise
