#pragma once

#include "textbook/search.hpp"

namespace plywise::textbook {

/// Minimax's move and score from fewer nodes. The agent is already sure of alpha somewhere else,
/// and its opponent of beta, so once they cross, play will never come this way.
///
/// A score inside the window is exact. One at or below alpha is an upper bound, and one at or
/// above beta a lower bound.
template <Playable Game>
Scored<Game> alphabeta(Search<Game>& search, Window window = {}) {
  search.enter(window);
  if (search.is_leaf()) return search.leave(Scored<Game>{search.score()});

  const bool maximising = search.agent_moves();
  Scored<Game> best{maximising ? -infinity : infinity};
  const auto moves = search.moves();
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    search.make(*move);
    Scored<Game> line = alphabeta(search, window);
    search.unmake();
    if (maximising ? line.value > best.value : line.value < best.value) {
      best = std::move(line).after(*move);
    }
    if (maximising) {
      window.alpha = std::max(window.alpha, best.value);
    } else {
      window.beta = std::min(window.beta, best.value);
    }
    if (window.alpha >= window.beta) {
      search.cut({move + 1, moves.end()});
      break;
    }
  }
  return search.leave(std::move(best));
}

}  // namespace plywise::textbook
