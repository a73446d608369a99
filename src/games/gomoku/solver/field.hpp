#pragma once

#include "exact/proof_table.hpp"
#include "games/gomoku/solver/step_store.hpp"

namespace plywise::gomoku {

/// One thread's board, which nodes change as they come and go.
class Field {
 public:
  Field(const Position& position, Side attacking, StepStore& store);

  /// Either may be given `pass_move`.
  void play(Point point);
  void undo(Point point);

  /// Keys are hashes, as the checker has the last word on every proof.
  [[nodiscard]] exact::ProofKey key() const;

  /// What a strategy needs of the board as it stands, with the defender to move.
  [[nodiscard]] Zone zone_here() const;
  /// It does, unless it leaves Black with no legal move.
  [[nodiscard]] bool open_four_must_win() const {
    return !board.variant().has_fouls(other(attacker)) || has_lonely_points();
  }
  /// What the attacker's move needs.
  void add_reply(Point point, Zone& zone) const;

  /// The attacker's least point that threatens five twice and leaves the defender no five. Never in
  /// Renju, where that may not win.
  [[nodiscard]] std::optional<Point> winning_four() const;
  /// The least point that is all that a row of five would lack after this move of the defender's.
  /// Nothing if there is no such row, or `played_anyway` is such a point.
  [[nodiscard]] std::optional<Point> block_of(Point move, Point played_anyway) const;

  PatternBoard board;
  Side attacker;
  StepStore& steps;

 private:
  void mark(Point point);
  [[nodiscard]] bool has_lonely_points() const;

  Rows defenders_{};
  exact::Word stones_key_ = 0;
};

}  // namespace plywise::gomoku
