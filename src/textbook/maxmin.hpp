// Two searches that call each other, making and unmaking moves on one board. A win is one point
// however far off it is. Each takes an immediate win at once, and otherwise keeps its first best
// move.
#pragma once

#include "textbook/search.hpp"

namespace plywise::textbook {

template <Rules Game>
Scored<Game> min_search(Search<Game>& search);

template <Rules Game>
Scored<Game> max_search(Search<Game>& search) {
  search.enter();
  if (search.is_leaf()) return search.leave(Scored<Game>{search.flat_score()});

  Scored<Game> best{-infinity};
  const auto moves = search.moves();
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    search.make(*move);
    const bool wins_at_once = search.game().winner().has_value();
    Scored<Game> line = min_search(search);
    search.unmake();
    if (wins_at_once || line.value > best.value) best = std::move(line).after(*move);
    if (wins_at_once) {
      search.cut({move + 1, moves.end()});
      break;
    }
  }
  return search.leave(std::move(best));
}

template <Rules Game>
Scored<Game> min_search(Search<Game>& search) {
  search.enter();
  if (search.is_leaf()) return search.leave(Scored<Game>{search.flat_score()});

  Scored<Game> best{infinity};
  const auto moves = search.moves();
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    search.make(*move);
    const bool wins_at_once = search.game().winner().has_value();
    Scored<Game> line = max_search(search);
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
