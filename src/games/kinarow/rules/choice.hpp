#pragma once

#include <cstdint>
#include <span>

#include "games/kinarow/rules/cells.hpp"

namespace plywise::kinarow {

/// The moves that a player may make in one position.
struct Choice {
  Mask moves = 0;
  /// One for each of the moves, in rising order; none if they are equally likely.
  std::span<const std::uint64_t> weights{};
  /// The player's file lacks this board, so the moves are a default.
  bool missing = false;
};

}  // namespace plywise::kinarow
