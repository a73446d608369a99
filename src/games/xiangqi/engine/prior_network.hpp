// How promising each quiet move looks before any search.
//
// The position's rows are summed and clipped to a hidden layer. A move's prior is the product of
// that with the keys of its departure and of its arrival, plus the worth of its tactic.
#pragma once

#include "games/xiangqi/engine/prior_features.hpp"
#include "search/odds.hpp"

namespace plywise::xiangqi {

class PriorNetwork {
 public:
  static constexpr std::size_t width = 32;
  static constexpr int largest_prior = 16 * search::prior_scale;

  [[nodiscard]] static bool is_in(const nn::Weights& weights) {
    return weights.size_of("prior_rows") > 0;
  }
  /// Throws InputError if the weights do not fit.
  explicit PriorNetwork(const nn::Weights& weights);

  /// One prior for each move.
  void rank(PriorFeatures features, const Moves& moves, std::span<int> priors) const;

 private:
  struct alignas(64) Row {
    std::array<std::int16_t, width> values;
  };

  static std::vector<Row> rows_of(const nn::Weights& weights, const std::string& name,
                                  std::size_t count);

  std::vector<Row> rows_;
  Row bias_;
  std::vector<Row> departures_;
  std::vector<Row> arrivals_;
  std::vector<std::int16_t> tactics_;
};

}  // namespace plywise::xiangqi
