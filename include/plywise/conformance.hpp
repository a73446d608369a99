// The suite that every game's rules must pass.
#pragma once

#include <cstdint>
#include <string>

#include "plywise/budget.hpp"
#include "plywise/game.hpp"

namespace plywise {

/// A game's rules do not keep to what plywise relies on. what() says which, and where.
class BrokenRule : public InputError {
 public:
  BrokenRule(const std::string& rule, const std::string& evidence)
      : InputError("broken rule: " + rule + "; " + evidence), rule_(rule) {}

  [[nodiscard]] std::string rule() const { return rule_.what(); }

 private:
  std::invalid_argument rule_;  // which, unlike a string, is copied without throwing
};

struct CheckOptions {
  int games = 100;
  /// A game that is longer is left there.
  int plies = 200;
  std::uint64_t seed = 0;
};

/// Plays random games from this position, and throws BrokenRule at the first fault. Throws
/// BudgetExceeded too.
void check_rules(const Game& game, const CheckOptions& options = {}, const Budget& budget = {});

}  // namespace plywise
