// The legal moves of a Xiangqi position: the table's, sound captures, the killer, other quiet moves
// and losing captures. Each stage is made only if it is reached.
#pragma once

#include "games/xiangqi/engine/amounts.hpp"
#include "games/xiangqi/engine/checks.hpp"
#include "games/xiangqi/engine/search_stack.hpp"
#include "search/ranked_moves.hpp"

namespace plywise::xiangqi {

using RankedMoves = search::RankedMoves<most_moves>;

/// Adds the captures, legal or not: of the most valuable piece first, then those that did well.
void add_captures(const SearchStack& stack, const Histories& histories, RankedMoves& moves);

/// How well a quiet move has done, within three times `HistoryEntry::limit`.
inline int history_of(const SearchStack& stack, const Histories& histories, Move move) {
  const Arrival arrival = arrival_of(stack.board(), move);
  return histories.moves[index_of(stack.board().to_move())][move].value() +
         histories.continuations[stack.arrival(0)][arrival].value() +
         histories.continuations[stack.arrival(1)][arrival].value();
}

inline int capture_history_of(const Board& board, const Histories& histories, Move capture) {
  const Kind victim = kind_of(board.at(to_of(capture)));
  return histories.captures[index_of(victim)][arrival_of(board, capture)].value();
}

/// A candidate is forcing if it captures or checks. Its prior is its history, and for a quiet move
/// also how its prior from the network stands beside the greatest.
class MovePicker {
 public:
  MovePicker(const SearchStack& stack, const Histories& histories, const Amounts& amounts,
             Move best, const PriorNetwork* network);

  std::optional<search::Candidate> next();

 private:
  enum class Stage : std::uint8_t { start, hinted, captures, killer, quiet, losing };

  void advance();
  void add_quiet_moves();
  void add_by_network(const Moves& quiet);
  void add_by_threats(const Moves& quiet);
  /// Whether it loses little enough to come before the quiet moves.
  [[nodiscard]] bool is_sound(Move capture) const;
  /// What a quiet move is ordered by, before anything is known of this position.
  [[nodiscard]] int order_by_history(Move move) const;
  [[nodiscard]] int prior_at(std::size_t place) const {
    return stage_ == Stage::quiet && network_ != nullptr ? priors_[place] : 0;
  }

  const SearchStack& stack_;
  const Histories& histories_;
  const Amounts& amounts_;
  const PriorNetwork* network_;  // null in check too
  Move best_;
  Move killer_ = search::no_move;
  LegalityTest legality_;
  CheckTest checks_;
  Stage stage_ = Stage::start;
  RankedMoves moves_;
  Moves losing_;
  std::array<int, most_moves> priors_;  // by the place of each quiet move, with a network
};

}  // namespace plywise::xiangqi
