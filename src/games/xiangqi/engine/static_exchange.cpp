#include "games/xiangqi/engine/static_exchange.hpp"

namespace plywise::xiangqi {
namespace {

/// Captures on one square. Each can give a cannon a screen or take one away, or free a leg.
class Exchange {
 public:
  Exchange(const Board& board, Square target)
      : board_(board),
        target_(target),
        file_(board.on_file(file_of(target))),
        rank_(board.on_rank(rank_of(target))) {}

  void lift(Piece piece) {
    const Square from = board_.where(piece);
    gone_ |= 1U << piece;
    if (file_of(from) == file_of(target_)) file_ ^= 1U << rank_of(from);
    if (rank_of(from) == rank_of(target_)) rank_ ^= 1U << file_of(from);
  }

  /// `no_piece` if none of them can capture.
  [[nodiscard]] Piece cheapest_of(Pieces aimed) const {
    Piece cheapest = no_piece;
    for_each_bit(aimed & ~gone_, [&](Piece piece) {
      if (has_way(piece) && (cheapest == no_piece || worth_of(piece) < worth_of(cheapest)))
        cheapest = piece;
    });
    return cheapest;
  }

 private:
  [[nodiscard]] bool has_way(Piece piece) const {
    const Square from = board_.where(piece);
    const Kind kind = kind_of(piece);
    if (has_bit(sliding_pieces, piece)) {
      const bool shares_file = file_of(from) == file_of(target_);
      const Slide slide =
          shares_file ? slides[rank_of(target_)][file_] : slides[file_of(target_)][rank_];
      return has_bit(kind == Kind::cannon ? slide.jumps : slide.reach,
                     shares_file ? rank_of(from) : file_of(from));
    }
    if (kind != Kind::horse && kind != Kind::elephant) return true;
    const Piece in_way =
        board_.at(kind == Kind::horse ? tables.horse_legs[from][target_] : (from + target_) / 2);
    return in_way == no_piece || has_bit(gone_, in_way);
  }

  const Board& board_;
  Square target_;
  unsigned file_;
  unsigned rank_;
  Pieces gone_ = 0;
};

/// What the side to move can win on the square by legal captures, cheapest piece first.
int legal_winnings(Board& board, Square target) {
  Piece cheapest = no_piece;
  for_each_bit(board.attackers(target, board.to_move()), [&](Piece piece) {
    if ((cheapest == no_piece || worth_of(piece) < worth_of(cheapest)) &&
        !board.is_checked_after(board.to_move(), move_of(board.where(piece), target))) {
      cheapest = piece;
    }
  });
  if (cheapest == no_piece) return 0;
  const int taken = worth_of(board.play(move_of(board.where(cheapest), target)));
  return std::max(taken - legal_winnings(board, target), 0);
}

}  // namespace

bool see_at_least(const Board& board, Move move, int least) {
  const Square target = to_of(move);
  Piece standing = board.at(from_of(move));
  // What the side that captured last has to spare, if nothing more is taken.
  int spare = worth_of(board.at(target)) - least;
  if (spare < 0 || spare >= worth_of(standing)) return spare >= 0;

  const Side mover = side_of(standing);
  const Pieces aimed = board.aimed_at(target, mover) | board.aimed_at(target, other(mover));
  Exchange exchange(board, target);
  while (true) {
    const Side last = side_of(standing);
    exchange.lift(standing);
    const Piece next = exchange.cheapest_of(aimed & pieces_of(other(last)));
    if (next == no_piece || spare >= worth_of(standing)) return last == mover;
    spare = worth_of(standing) - spare - 1;
    standing = next;
  }
}

bool legal_see_at_least(const Board& board, Move move, int least) {
  if (see_at_least(board, move, least)) return true;
  Board after = board;
  const int taken = worth_of(after.play(move));
  return taken - legal_winnings(after, to_of(move)) >= least;
}

}  // namespace plywise::xiangqi
