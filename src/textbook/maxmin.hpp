// Two searches that call each other, making and unmaking moves. A win is one point
// however far off it is. Each takes an immediate win at once, and otherwise keeps its first best
// move.
#pragma once

#include "textbook/search.hpp"

namespace plywise::textbook {

template <Playable Game>
Scored<Game> min_search(Search<Game>& search);
template <Playable Game>
Scored<Game> max_search(Search<Game>& search);

/// In some games a side moves twice running.
template <Playable Game>
Scored<Game> next_search(Search<Game>& search) {
  return search.is_leaf() || search.agent_moves() ? max_search(search) : min_search(search);
}

template <Playable Game>
Scored<Game> max_search(Search<Game>& search) {
  search.enter();
  if (search.is_leaf()) return search.leave(Scored<Game>{search.flat_score()});

  Scored<Game> best{-infinity};
  const Side mover = search.game().to_move();
  const auto moves = search.moves();
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    search.make(*move);
    const bool wins_at_once = search.game().winner() == mover;
    Scored<Game> line = next_search(search);
    search.unmake();
    if (wins_at_once || line.value > best.value) best = std::move(line).after(*move);
    if (wins_at_once) {
      search.cut({move + 1, moves.end()});
      break;
    }
  }
  return search.leave(std::move(best));
}

template <Playable Game>
Scored<Game> min_search(Search<Game>& search) {
  search.enter();
  if (search.is_leaf()) return search.leave(Scored<Game>{search.flat_score()});

  Scored<Game> best{infinity};
  const Side mover = search.game().to_move();
  const auto moves = search.moves();
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    search.make(*move);
    const bool wins_at_once = search.game().winner() == mover;
    Scored<Game> line = next_search(search);
    search.unmake();
    if (wins_at_once || line.value < best.value) best = std::move(line).after(*move);
    if (wins_at_once) {
      search.cut({move + 1, moves.end()});
      break;
    }
  }
  return search.leave(std::move(best));
}

}  // namespace plywise::textbook
