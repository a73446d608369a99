#pragma once

#include <cstdint>

#include "core/meter.hpp"
#include "core/playable.hpp"

namespace plywise::textbook {

/// The number of move sequences of exactly `depth` plies. The game must have an undo().
template <Playable Game>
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
