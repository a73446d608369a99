#pragma once

#include <optional>

#include "games/kinarow/solver/strategy.hpp"

namespace plywise::kinarow {

struct Reach {
  /// The side that the asked player has, against any play. Without one, every position counts.
  std::optional<Side> side;
  /// Whether to follow every move of the root, even if it is the asked player's.
  bool every_first_move = false;
};

/// Asks a player, in batches, about each position that a search from `root` could need. Does
/// nothing for one that need not be asked.
void ask_ahead(const Strategy& strategy, const Position& root, Reach reach, Meter& meter);

/// How many positions are handled at a time.
constexpr std::size_t batch_size = 8192;

}  // namespace plywise::kinarow
