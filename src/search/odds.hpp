// Logistic regression on whether a move will raise alpha, in whole numbers so that every machine
// searches alike. docs/architecture.md tells how an engine uses it.
#pragma once

#include <span>

#include "search/reductions.hpp"

namespace plywise::search {

constexpr Odds odds_scale = 1024;
/// A network's prior of this much is one unit of log-odds.
constexpr int prior_scale = 64;

/// The natural logarithm.
constexpr Odds log_of(int number) {
  return scaled_log2(number) * 44;
}

/// Of half a ply more, so that it stays small at the leaves.
constexpr Odds log_of_plies(Depth depth) {
  return log_of(depth + one_ply / 2) - log_of(one_ply);
}

/// A lead tells less for each point that it grows.
constexpr Odds log_of_lead(Score lead) {
  const Odds size = log_of(100 + std::min(lead < 0 ? -lead : lead, 2000)) - log_of(100);
  return lead < 0 ? -size : size;
}

namespace decay {

constexpr int certain = 4096;
constexpr int steps_per_unit = 8;

/// `certain` times e to the minus x.
constexpr auto table = [] {
  std::array<std::int16_t, std::size_t{9} * steps_per_unit> made{};
  double value = certain;
  for (std::int16_t& entry : made) {
    entry = static_cast<std::int16_t>(value);
    value *= 0.8824969026;
  }
  return made;
}();

/// `x` is in parts of `scale`, and not negative.
constexpr int of(int x, int scale) {
  const auto step = static_cast<std::size_t>((x * steps_per_unit + scale / 2) / scale);
  return table[std::min(step, table.size() - 1)];
}

}  // namespace decay

/// A prior less this is the logarithm of its move's chance, by a softmax. There must be one.
inline int softmax_normaliser(std::span<const int> priors) {
  int most = priors.front();
  for (const int prior : priors) most = std::max(most, prior);
  int sum = 0;
  for (const int prior : priors) sum += decay::of(most - prior, prior_scale);
  return most + (log_of(sum) - log_of(decay::certain)) * prior_scale / odds_scale;
}

/// A step of gradient descent: `rate` times the outcome less the chance that it was given.
constexpr Odds lesson_from(Odds forecast, bool has_raised_alpha, Odds rate) {
  const int against = decay::of(forecast < 0 ? -forecast : forecast, odds_scale);
  const int whole = decay::certain + against;
  const int step =
      (rate * (has_raised_alpha == (forecast < 0) ? decay::certain : against) + whole / 2) / whole;
  return has_raised_alpha ? step : -step;
}

/// A weight of the regression that is learned as the search goes.
class LearnedOdds {
 public:
  static constexpr Odds limit = 7 * odds_scale;

  [[nodiscard]] Odds value() const { return value_; }
  void add(Odds lesson) {
    value_ = static_cast<std::int16_t>(std::clamp(value_ + lesson, -limit, limit));
  }

 private:
  std::int16_t value_ = 0;
};

/// A late move reduction. For each unit of log-odds against the move it is a tenth of `base`, and
/// of `slope` for each unit of log_of_plies().
constexpr Depth reduction_for(Odds against, Depth depth, int base, int slope) {
  const int tenths = base + slope * log_of_plies(depth) / odds_scale;
  return against * tenths / (10 * odds_scale);
}

}  // namespace plywise::search
