// Games that are played only to learn from.
#pragma once

#include "plywise/match.hpp"

namespace plywise {

struct Practice {
  /// A game that lasts this long, with its opening, is called a draw.
  std::optional<int> max_plies;
};

/// As `match`, but the player has one table for both sides, so that each search starts with what
/// the last one found.
void practise(const Game& start, const Player& player, const MatchOptions& options,
              const Practice& practice, const Budget& budget);

}  // namespace plywise
