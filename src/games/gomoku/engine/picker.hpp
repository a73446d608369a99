// The moves of a Gomoku position, the most promising first.
#pragma once

#include "games/gomoku/engine/amounts.hpp"
#include "games/gomoku/engine/experience.hpp"
#include "games/gomoku/engine/nnue.hpp"
#include "search/ranked_moves.hpp"

namespace plywise::gomoku {

/// Under a threat it gives only the defences and the mover's own fours, from the whole board. A
/// candidate's prior is the move's own part of its odds.
class MovePicker {
 public:
  /// Without a network, the tables tell each move's prior.
  MovePicker(const PatternBoard& board, const search::Node& node, const Amounts& amounts,
             Nnue* nnue, Experience& experience)
      : board_(board),
        pressure_(node.pressure),
        best_(node.hash_move()),
        amounts_(amounts),
        nnue_(nnue),
        recollection_(experience, board, node) {}

  std::optional<search::Candidate> next();

 private:
  enum class Stage : std::uint8_t { start, hinted, near, remote };

  void add(const Points& points);
  [[nodiscard]] Points points_in(const Rows& rows) const;
  [[nodiscard]] Points answers() const;
  [[nodiscard]] search::Candidate described(Point point, int prior) const;

  const PatternBoard& board_;
  search::Pressure pressure_;
  search::Move best_;
  const Amounts& amounts_;
  Nnue* nnue_;
  Recollection recollection_;
  Stage stage_ = Stage::start;
  search::Move given_first_ = search::no_move;
  bool has_given_ = false;
  search::RankedMoves<std::size_t{largest_side} * largest_side> moves_;
  search::Odds best_odds_ = 0;  // as it is ranked first whatever they are
};

}  // namespace plywise::gomoku
