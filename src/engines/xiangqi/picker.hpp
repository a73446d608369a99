// The legal moves of a Xiangqi position: sound captures, checks, quiet moves, and losing captures.
#pragma once

#include "games/xiangqi/position.hpp"
#include "search/history.hpp"
#include "search/ranked_moves.hpp"

namespace plywise::xiangqi {

/// A candidate's promise is its history, or this for one that loses material.
constexpr int losing_promise = -3 * search::History::limit;

class MovePicker {
 public:
  /// Without `hints` it gives only the sound captures, unless the mover is in check.
  MovePicker(const Position& position, const search::Hints* hints);

  std::optional<search::Candidate> next();

 private:
  enum class Stage : std::uint8_t { start, hinted, captures, quiet, losing };

  void advance();
  void add_quiet_moves();
  [[nodiscard]] bool is_legal(Move move) const;
  [[nodiscard]] bool gives_check(Move move) const;
  [[nodiscard]] search::Candidate described(Move move);

  Board board_;  // a copy, to try exchanges on
  bool is_in_check_;
  bool wants_all_;
  search::Hints hints_;
  CheckWatch watch_;
  CheckWatch enemy_watch_;
  Stage stage_ = Stage::start;
  search::RankedMoves<most_moves> moves_;
  Moves losing_;
};

}  // namespace plywise::xiangqi
