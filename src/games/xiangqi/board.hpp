// The pieces of a Xiangqi position and their moves, with no memory of how it arose.
#pragma once

#include <bit>

#include "core/fixed_list.hpp"
#include "games/xiangqi/squares.hpp"

namespace plywise::xiangqi {

constexpr std::size_t most_moves = 128;
using Moves = FixedList<Move, most_moves>;

/// Calls `visit` with the number of each set bit.
template <class Visit>
void for_each_bit(unsigned bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
}

class Board {
 public:
  enum class Which : std::uint8_t { captures, quiet, all };

  /// Empty.
  explicit Board(Side to_move);

  /// False if the side already has all its pieces of this kind.
  bool add(Kind kind, Side side, Square square);

  [[nodiscard]] Side to_move() const { return to_move_; }
  [[nodiscard]] std::uint64_t key() const { return key_; }
  [[nodiscard]] std::uint64_t key_after(Move move) const;
  [[nodiscard]] Piece at(Square square) const { return at_[square]; }
  [[nodiscard]] Square where(Piece piece) const { return where_[piece]; }
  [[nodiscard]] Pieces pieces() const { return pieces_; }
  [[nodiscard]] Pieces pieces(Side side, Kind kind) const {
    return pieces_ & pieces_of(side) & pieces_of(kind);
  }

  /// Along the square's file, as ranks; and along its rank, as files.
  [[nodiscard]] Slide along_file(Square square) const {
    return slides[rank_of(square)][on_file(file_of(square))];
  }
  [[nodiscard]] Slide along_rank(Square square) const {
    return slides[file_of(square)][on_rank(rank_of(square))];
  }
  [[nodiscard]] unsigned on_file(unsigned file) const { return files_[0][file] | files_[1][file]; }
  [[nodiscard]] unsigned on_rank(unsigned rank) const { return ranks_[0][rank] | ranks_[1][rank]; }

  /// Moves that the pieces can make, whether or not they leave their general in check.
  template <Which Wanted>
  void add_moves(Moves& moves) const;
  [[nodiscard]] bool can_move(Move move) const;
  [[nodiscard]] Moves legal_moves() const;

  /// The pieces of `side` that could capture on `target`, were it not for checks.
  [[nodiscard]] Pieces attackers(Square target, Side side) const;

  /// Facing generals count as a check on both. The move may be either side's.
  [[nodiscard]] bool is_checked_after(Side side, Move move) const;
  [[nodiscard]] bool is_checked(Side side) const {
    return is_checked_after(side, move_of(nowhere, nowhere));
  }

  /// Moves any piece and changes the turn. Returns what it captured, which undo() needs.
  Piece play(Move move);
  void undo(Move move, Piece captured);
  void pass();

 private:
  static constexpr std::uint64_t turn_key = 0xBB67'AE85'84CA'A73B;

  static std::uint64_t key_of(Piece piece, Square square) {
    return tables.keys[index_of(kind_of(piece))][index_of(side_of(piece))][square];
  }

  void toggle(Piece piece, Square square);
  template <Which Wanted>
  void add_slides(Square from, bool is_cannon, Moves& moves) const;
  [[nodiscard]] bool reaches(Piece piece, Square target) const;

  std::array<std::uint8_t, square_count + 1> at_{};
  std::array<std::uint8_t, no_piece + 1> where_{};
  std::array<std::array<std::uint16_t, 16>, 2> files_{};  // for each side, the ranks that it holds
  std::array<std::array<std::uint16_t, 16>, 2> ranks_{};
  Pieces pieces_ = 0;
  Side to_move_;
  std::uint64_t key_;
};

/// Tells at a glance, for most moves, that they cannot change whether one general is in check.
class CheckWatch {
 public:
  CheckWatch(const Board& board, Side side);

  /// Whether the move may uncover a check, or screen a cannon for one. The general is not in check.
  [[nodiscard]] bool may_expose(Move move) const {
    return is_watched(from_of(move)) || is_watched(to_of(move)) || from_of(move) == general_ ||
           from_of(move) == legs_[0] || from_of(move) == legs_[1];
  }

 private:
  [[nodiscard]] bool is_watched(Square square) const {
    return file_of(square) == file_ || rank_of(square) == rank_;
  }

  Square general_;
  unsigned file_ = 14;  // its own file and rank, if an enemy that could use them is there
  unsigned rank_ = 14;
  std::array<Square, 2> legs_{};
};

}  // namespace plywise::xiangqi
