#pragma once

#include <cstdint>

#include "core/meter.hpp"
#include "core/rules.hpp"

namespace plywise::textbook {

/// The number of move sequences of exactly `depth` plies.
template <Rules Game>
std::uint64_t perft(Game& game, int depth, Worker& worker) {
  worker.visit();
  if (depth == 0) return 1;
  if (depth == 1) return game.legal_moves().size();
  std::uint64_t leaves = 0;
  for (const auto move : game.legal_moves()) {
    game.play(move);
    leaves += perft(game, depth - 1, worker);
    game.undo(move);
  }
  return leaves;
}

}  // namespace plywise::textbook
