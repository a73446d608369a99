// Whether a move is legal and whether it checks, without making it.
#pragma once

#include "games/xiangqi/rules/position.hpp"

namespace plywise::xiangqi {

/// The position must be as it was at the start whenever it is asked.
class LegalityTest {
 public:
  explicit LegalityTest(const Position& position)
      : position_(position), watch_(position.board(), position.to_move()) {}

  /// Of a move that the piece can make.
  [[nodiscard]] bool allows(Move move) const {
    const Board& board = position_.board();
    return watch_.may_change(board.at(from_of(move)), to_of(move))
               ? !board.is_checked_after(board.to_move(), move)
               : !position_.is_in_check();
  }

 private:
  const Position& position_;
  CheckWatch watch_;
};

/// Likewise.
class CheckTest {
 public:
  explicit CheckTest(const Board& board) : board_(board), watch_(board, other(board.to_move())) {
    const Square general = board.general(other(board.to_move()));
    const Squares open = board.chariot_reach(general);
    const Squares screened = board.cannon_reach(general);
    aimed_[index_of(Kind::chariot)] = aimed_[index_of(Kind::soldier)] = open;
    aimed_[index_of(Kind::cannon)] = screened;
    aimed_[index_of(Kind::horse)] = step_set(Kind::horse, Side::first, general);
    // A cannon that is itself the screen can capture its way behind another.
    for_each_bit(board.pieces(board.to_move(), Kind::cannon), [&](Piece piece) {
      if (open.has(board.where(piece))) screens_ |= 1U << piece;
    });
  }

  /// Of a legal move.
  [[nodiscard]] bool gives_check(Move move) const {
    const Piece piece = board_.at(from_of(move));
    const bool may_check = aimed_[index_of(kind_of(piece))].has(to_of(move)) ||
                           watch_.may_change(piece, to_of(move)) || has_bit(screens_, piece);
    return may_check && board_.is_checked_after(other(board_.to_move()), move);
  }

  /// Where the kind would check. It is a guess, for ordering, which misses checks that are
  /// uncovered.
  [[nodiscard]] Squares aimed(Kind kind) const {
    return kind == Kind::soldier ? Squares() : aimed_[index_of(kind)];
  }

 private:
  const Board& board_;
  CheckWatch watch_;
  std::array<Squares, kind_count> aimed_{};
  Pieces screens_ = 0;
};

}  // namespace plywise::xiangqi
