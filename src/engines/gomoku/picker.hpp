// The moves of a Gomoku position, the most promising first.
#pragma once

#include "engines/gomoku/pattern_board.hpp"
#include "search/history.hpp"
#include "search/ranked_moves.hpp"

namespace plywise::gomoku {

/// Under a threat it gives only the defences and the mover's own fours, from the whole board.
class MovePicker {
 public:
  MovePicker(const PatternBoard& board, search::Pressure pressure, const search::Hints& hints)
      : board_(board), pressure_(pressure), hints_(hints) {}

  std::optional<search::Candidate> next();

 private:
  enum class Stage : std::uint8_t { start, hinted, near, remote };

  void add(Point point);
  void add_all(const Rows& points);
  void add_answers();
  [[nodiscard]] search::Candidate described(Point point) const;

  const PatternBoard& board_;
  search::Pressure pressure_;
  search::Hints hints_;
  Stage stage_ = Stage::start;
  search::Move given_first_ = search::no_move;
  int most_promise_ = INT16_MIN;
  bool has_given_ = false;
  search::RankedMoves<std::size_t{largest_side} * largest_side> moves_;
};

}  // namespace plywise::gomoku
