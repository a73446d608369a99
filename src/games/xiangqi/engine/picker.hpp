// The legal moves of a Xiangqi position: the table's, sound captures, the killer, other quiet moves
// and losing captures. Each stage is made only if it is reached.
#pragma once

#include "games/xiangqi/engine/amounts.hpp"
#include "games/xiangqi/engine/checks.hpp"
#include "games/xiangqi/engine/walk.hpp"
#include "search/ranked_moves.hpp"

namespace plywise::xiangqi {

using RankedMoves = search::RankedMoves<most_moves>;

/// Adds the captures, legal or not: of the most valuable piece first, then those that did well.
void add_captures(const Walk& walk, const Experience& experience, RankedMoves& moves);

/// How well a quiet move has done, within three times `Merit::limit`.
inline int merit_of(const Walk& walk, const Experience& experience, Move move) {
  const Arrival arrival = arrival_of(walk.board(), move);
  return experience.moves[index_of(walk.board().to_move())][move].value() +
         experience.replies[walk.arrival(0)][arrival].value() +
         experience.replies[walk.arrival(1)][arrival].value();
}

/// A candidate is forcing if it captures or checks. Its promise is its merit.
class MovePicker {
 public:
  MovePicker(const Walk& walk, const Experience& experience, const Amounts& amounts, Move best);

  std::optional<search::Candidate> next();

 private:
  enum class Stage : std::uint8_t { start, hinted, captures, killer, quiet, losing };

  void advance();
  void add_quiet_moves();

  const Walk& walk_;
  const Experience& experience_;
  const Amounts& amounts_;
  Move best_;
  Move killer_ = search::no_move;
  LegalityTest legality_;
  CheckTest checks_;
  Stage stage_ = Stage::start;
  RankedMoves moves_;
  Moves losing_;
};

}  // namespace plywise::xiangqi
