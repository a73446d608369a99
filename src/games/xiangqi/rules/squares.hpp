// The fixed facts of the Xiangqi board, and how each piece steps on it.
#pragma once

#include <array>
#include <cstdint>

#include "plywise/types.hpp"

namespace plywise::xiangqi {

/// `rank * 9 + file`, from Red's left hand corner.
using Square = unsigned;
constexpr unsigned file_count = 9;
constexpr unsigned rank_count = 10;
constexpr Square square_count = 90;
/// Where a captured piece is. It is always empty, and on no file or rank.
constexpr Square nowhere = square_count;

constexpr Square square_at(unsigned file, unsigned rank) {
  return rank * file_count + file;
}

/// The rank as `side` counts it, from 0 at its own edge.
constexpr unsigned own_rank(Side side, Square square) {
  return side == Side::first ? square / file_count : rank_count - 1 - square / file_count;
}

constexpr bool has_crossed(Side side, Square square) {
  return own_rank(side, square) >= 5;
}

enum class Kind : std::uint8_t { general, advisor, elephant, horse, chariot, cannon, soldier };
constexpr std::size_t kind_count = 7;

/// One of the 32 pieces, Red's first. It keeps its number as it moves.
using Piece = unsigned;
constexpr Piece no_piece = 32;

/// Bit n is piece n.
using Pieces = std::uint32_t;

constexpr std::size_t index_of(Side side) {
  return static_cast<std::size_t>(side);
}
constexpr std::size_t index_of(Kind kind) {
  return static_cast<std::size_t>(kind);
}
constexpr Side side_of(Piece piece) {
  return static_cast<Side>(piece >> 4U);
}
constexpr Kind kind_of(Piece piece) {
  return static_cast<Kind>(0x6666'6554'4332'2110U >> (4 * (piece & 15U)) & 7U);
}
constexpr Piece first_piece(Side side, Kind kind) {
  return 16 * static_cast<Piece>(side) +
         (kind == Kind::general ? 0 : 2 * static_cast<Piece>(kind) - 1);
}
constexpr Pieces pieces_of(Side side) {
  return side == Side::first ? 0x0000'FFFFU : 0xFFFF'0000U;
}
constexpr Pieces pieces_of(Kind kind) {
  constexpr std::array<Pieces, kind_count> masks{0x1, 0x6, 0x18, 0x60, 0x180, 0x600, 0xF800};
  return masks[index_of(kind)] * 0x1'0001U;
}

/// Those that can cross the river.
constexpr Pieces attacking_pieces = 0xFFE0'FFE0U;
constexpr Pieces sliding_pieces = pieces_of(Kind::chariot) | pieces_of(Kind::cannon);

/// `from * 128 + to`
using Move = std::uint16_t;
constexpr Move move_of(Square from, Square to) {
  return static_cast<Move>(from << 7U | to);
}
constexpr Square from_of(Move move) {
  return static_cast<Square>(move) >> 7U;
}
constexpr Square to_of(Move move) {
  return move & 127U;
}

/// The steps of a piece that does not slide. `leg` must be empty, and is `nowhere` for most. Those
/// past `count` stay on the piece's own square.
struct Steps {
  struct Step {
    std::uint8_t to;
    std::uint8_t leg;
  };

  [[nodiscard]] constexpr const Step* begin() const { return steps.data(); }
  [[nodiscard]] constexpr const Step* end() const { return steps.data() + count; }

  std::array<Step, 8> steps;
  std::uint8_t count;
};

/// From one place on a file or a rank, as masks of places.
struct Slide {
  std::uint16_t reach;  // the empty places, and the first piece each way
  std::uint16_t jumps;  // the empty places beyond that piece, and the second piece
};

constexpr std::uint8_t no_leg = 255;

struct Tables {
  std::array<std::uint8_t, square_count + 1> files;
  std::array<std::uint8_t, square_count + 1> ranks;
  std::array<std::array<std::array<Steps, square_count>, 2>, kind_count> steps;
  /// The leg of a horse's move from one square to another, or `no_leg` if there is no such move.
  std::array<std::array<std::uint8_t, square_count>, square_count + 1> horse_legs;
  std::array<std::array<std::array<std::uint64_t, square_count>, 2>, kind_count> keys;
};

extern const Tables tables;
/// By a target and a square: the pieces that could capture from there, were nothing in the way.
extern const std::array<std::array<Pieces, square_count + 1>, square_count> aimers;
/// From each square: to the 9 others of its file in order, to the 8 of its rank, and padding.
extern const std::array<std::array<Move, 32>, square_count> line_moves;
/// By the place, and the places that are taken.
extern const std::array<std::array<Slide, 1024>, rank_count> slides;

inline unsigned file_of(Square square) {
  return tables.files[square];
}
inline unsigned rank_of(Square square) {
  return tables.ranks[square];
}
inline const Steps& steps_of(Kind kind, Side side, Square from) {
  return tables.steps[index_of(kind)][index_of(side)][from];
}

/// Whether the piece can ever be there.
constexpr bool can_stand(Kind kind, Side side, Square square) {
  const unsigned file = square % file_count;
  const unsigned rank = own_rank(side, square);
  const bool is_in_palace = file >= 3 && file <= 5 && rank <= 2;
  switch (kind) {
    case Kind::general:
      return is_in_palace;
    case Kind::advisor:
      return is_in_palace && (file + rank) % 2 == 1;
    case Kind::elephant:
      return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case Kind::soldier:
      return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default:
      return true;
  }
}

}  // namespace plywise::xiangqi
