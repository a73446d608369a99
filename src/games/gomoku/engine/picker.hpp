// The moves of a Gomoku position, the most promising first.
#pragma once

#include "games/gomoku/engine/amounts.hpp"
#include "games/gomoku/engine/appraiser.hpp"
#include "search/history.hpp"
#include "search/ranked_moves.hpp"

namespace plywise::gomoku {

/// Under a threat it gives only the defences and the mover's own fours, from the whole board.
class MovePicker {
 public:
  /// Without an appraiser, the tables tell each move's promise.
  MovePicker(const PatternBoard& board, search::Pressure pressure, const search::Hints& hints,
             const Amounts& amounts, Appraiser* appraiser)
      : board_(board),
        pressure_(pressure),
        hints_(hints),
        amounts_(amounts),
        appraiser_(appraiser) {}

  std::optional<search::Candidate> next();

 private:
  enum class Stage : std::uint8_t { start, hinted, near, remote };

  void add(const Points& points);
  [[nodiscard]] Points points_in(const Rows& rows) const;
  [[nodiscard]] Points answers() const;
  [[nodiscard]] search::Candidate described(Point point, int promise) const;

  const PatternBoard& board_;
  search::Pressure pressure_;
  search::Hints hints_;
  const Amounts& amounts_;
  Appraiser* appraiser_;
  Stage stage_ = Stage::start;
  search::Move given_first_ = search::no_move;
  int most_promise_ = INT16_MIN;
  bool has_given_ = false;
  search::RankedMoves<std::size_t{largest_side} * largest_side> moves_;
  std::array<std::int16_t, grid_points> promises_;  // of the points in `moves_`
};

}  // namespace plywise::gomoku
