#pragma once

#include "textbook/search.hpp"

namespace plywise::textbook {

/// Tries every move. The agent takes the highest score and its opponent the lowest; of equal
/// moves, the first is kept.
template <Playable Game>
Scored<Game> minimax(Search<Game>& search) {
  search.enter();
  if (search.is_leaf()) return search.leave(Scored<Game>{search.score()});

  const bool maximising = search.agent_moves();
  Scored<Game> best{maximising ? -infinity : infinity};
  for (const auto move : search.moves()) {
    search.make(move);
    Scored<Game> line = minimax(search);
    search.unmake();
    if (maximising ? line.value > best.value : line.value < best.value) {
      best = std::move(line).after(move);
    }
  }
  return search.leave(std::move(best));
}

}  // namespace plywise::textbook
