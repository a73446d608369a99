// The transposition table in a game whose rules judge the way to a position, which is known as the
// graph history interaction.
//
// A win that rests on a repetition, or that is longer than the move limit is sure to allow, is a
// proof on the path where it was found and on no other. It is stored under that path's key. The
// position's own entry keeps what holds everywhere, and a mark that says to look further.
#pragma once

#include <algorithm>

#include "search/searchable.hpp"

namespace plywise::search {

struct Recalled {
  Entry entry;
  /// The ply at which the earliest repetition that it rests on began.
  int cycle_start = no_cycle;
};

namespace path {

/// Only its move is left: it is too shallow to end any node.
inline Entry without_score(const Entry& entry) {
  return {entry.move, likely_win, -win, Bound::upper, entry.reach};
}

template <class Game>
bool outlasts_limit(const Game& game, const Entry& entry, int ply) {
  return entry.is_proof() && win - std::abs(entry.score) - ply > game.plies_to_limit();
}

}  // namespace path

template <class Game>
void store_entry(TranspositionTable& table, const Game& game, int ply, Entry entry,
                 int cycle_start) {
  if (cycle_start != no_cycle || path::outlasts_limit(game, entry, ply)) [[unlikely]] {
    entry.reach = 1 + std::clamp(ply - std::min(cycle_start, ply), 0, Entry::farthest_reach - 1);
    table.store(game.path_key(), ply, entry);
    // A cycle that starts here or further on can be expected from any path, though not proved.
    const bool is_won = entry.score > 0 && entry.is_at_least();
    const bool is_lost = entry.score < 0 && entry.is_at_most();
    if (cycle_start < ply || (!is_won && !is_lost)) {
      entry = path::without_score(entry);
    } else if (cycle_start != no_cycle) {
      entry.score = is_won ? likely_win : -likely_win;
      entry.bound = is_won ? Bound::lower : Bound::upper;
    }
  }
  table.store(game.key(), ply, entry);
}

template <class Game>
std::optional<Recalled> find_entry(const TranspositionTable& table, const Game& game, int ply) {
  const auto entry = table.find(game.key(), ply);
  if (!entry) return std::nullopt;
  if (entry->reach > 0) [[unlikely]] {
    if (const auto own = table.find(game.path_key(), ply)) {
      const int back = own->reach < Entry::farthest_reach ? own->reach - 1 : win;
      return Recalled{*own, ply - back};
    }
  }
  if (path::outlasts_limit(game, *entry, ply)) return Recalled{path::without_score(*entry)};
  if (entry->reach > 0) return Recalled{*entry, ply};
  return Recalled{*entry};
}

}  // namespace plywise::search
