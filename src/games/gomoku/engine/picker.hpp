// The moves of a Gomoku position, the most promising first.
#pragma once

#include "games/gomoku/engine/amounts.hpp"
#include "games/gomoku/engine/nnue.hpp"
#include "search/history.hpp"
#include "search/ranked_moves.hpp"

namespace plywise::gomoku {

/// Under a threat it gives only the defences and the mover's own fours, from the whole board.
class MovePicker {
 public:
  /// Without a network, the tables tell each move's prior.
  MovePicker(const PatternBoard& board, search::Pressure pressure, const search::Hints& hints,
             const Amounts& amounts, Nnue* nnue)
      : board_(board), pressure_(pressure), hints_(hints), amounts_(amounts), nnue_(nnue) {}

  std::optional<search::Candidate> next();

 private:
  enum class Stage : std::uint8_t { start, hinted, near, remote };

  void add(const Points& points);
  [[nodiscard]] Points points_in(const Rows& rows) const;
  [[nodiscard]] Points answers() const;
  [[nodiscard]] search::Candidate described(Point point, int prior) const;

  const PatternBoard& board_;
  search::Pressure pressure_;
  search::Hints hints_;
  const Amounts& amounts_;
  Nnue* nnue_;
  Stage stage_ = Stage::start;
  search::Move given_first_ = search::no_move;
  int most_prior_ = INT16_MIN;
  bool has_given_ = false;
  search::RankedMoves<std::size_t{largest_side} * largest_side> moves_;
  std::array<std::int16_t, grid_points> priors_;  // of the points in `moves_`
};

}  // namespace plywise::gomoku
