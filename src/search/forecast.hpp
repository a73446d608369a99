// The odds that a move will raise alpha: its own, and what its turn and its node add to them.
#pragma once

#include "search/odds.hpp"
#include "search/searchable.hpp"

namespace plywise::search {

/// The weights of the regression that are fitted beforehand.
struct OddsWeights {
  Odds base = 0;
  /// For the first move.
  Odds first = 0;
  /// In percent, of the logarithms of the move's number and of the depth.
  int number = 0;
  int plies = 0;
  /// For a node that expects a cut-off or is principal, and for one that is improving.
  Odds cut = 0;
  Odds improving = 0;
  /// In percent, of log_of_lead(): for the evaluation over alpha, and the best score so far under
  /// it.
  int lead = 0;
  int shortfall = 0;
};

class Forecast {
 public:
  Forecast(const OddsWeights& weights, const Node& node, Odds own, int number)
      : move_(own + weights.base + (number == 1 ? weights.first : 0) +
              weights.number * log_of(number) / 100),
        standing_(node.is_improving ? weights.improving : 0),
        context_((node.expects_cut || node.is_principal ? weights.cut : 0) +
                 weights.plies * log_of_plies(node.depth) / 100) {
    if (node.alpha > -likely_win)
      standing_ += weights.lead * log_of_lead(node.evaluation - node.alpha) / 100;
    if (number > 1)
      standing_ +=
          weights.shortfall * log_of_lead(std::clamp(node.best_score - node.alpha, -600, 0)) / 100;
  }

  [[nodiscard]] Odds whole() const { return move_ + standing_ + context_; }

  /// For pruning and reducing, with a share of how the node stands to alpha. It leaves out what the
  /// search merely expects of the node, which would otherwise confirm itself.
  [[nodiscard]] Odds with_standing(int percent) const { return move_ + standing_ * percent / 100; }

 private:
  Odds move_;
  Odds standing_;
  Odds context_;
};

}  // namespace plywise::search
