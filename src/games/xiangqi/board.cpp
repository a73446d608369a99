#include "games/xiangqi/board.hpp"

#include <algorithm>

namespace plywise::xiangqi {
namespace {

constexpr Pieces sliders = pieces_of(Kind::chariot) | pieces_of(Kind::cannon);
constexpr unsigned all_files = 0x1FF;

constexpr bool has_bit(unsigned mask, unsigned place) {
  return (mask >> place & 1U) != 0;
}

}  // namespace

Board::Board(Side to_move) : to_move_(to_move), key_(to_move == Side::first ? 0 : turn_key) {
  at_.fill(no_piece);
  where_.fill(nowhere);
}

inline void Board::toggle(Piece piece, Square square) {
  const std::size_t side = index_of(side_of(piece));
  files_[side][file_of(square)] ^= static_cast<std::uint16_t>(1U << rank_of(square));
  ranks_[side][rank_of(square)] ^= static_cast<std::uint16_t>(1U << file_of(square));
  key_ ^= key_of(piece, square);
}

bool Board::add(Kind kind, Side side, Square square) {
  const Pieces spare = pieces_of(side) & pieces_of(kind) & ~pieces_;
  if (spare == 0) return false;
  const auto piece = static_cast<Piece>(std::countr_zero(spare));
  pieces_ |= 1U << piece;
  at_[square] = static_cast<std::uint8_t>(piece);
  where_[piece] = static_cast<std::uint8_t>(square);
  toggle(piece, square);
  return true;
}

std::uint64_t Board::key_after(Move move) const {
  const Piece piece = at(from_of(move));
  const Piece victim = at(to_of(move));
  return key_ ^ turn_key ^ key_of(piece, from_of(move)) ^ key_of(piece, to_of(move)) ^
         (victim == no_piece ? 0 : key_of(victim, to_of(move)));
}

Piece Board::play(Move move) {
  const Square from = from_of(move);
  const Square to = to_of(move);
  const Piece piece = at(from);
  const Piece captured = at(to);
  if (captured != no_piece) {
    toggle(captured, to);
    pieces_ ^= 1U << captured;
    where_[captured] = nowhere;
  }
  toggle(piece, from);
  toggle(piece, to);
  at_[from] = no_piece;
  at_[to] = static_cast<std::uint8_t>(piece);
  where_[piece] = static_cast<std::uint8_t>(to);
  pass();
  return captured;
}

void Board::undo(Move move, Piece captured) {
  const Square from = from_of(move);
  const Square to = to_of(move);
  const Piece piece = at(to);
  toggle(piece, from);
  toggle(piece, to);
  at_[from] = static_cast<std::uint8_t>(piece);
  at_[to] = static_cast<std::uint8_t>(captured);
  where_[piece] = static_cast<std::uint8_t>(from);
  if (captured != no_piece) {
    toggle(captured, to);
    pieces_ ^= 1U << captured;
    where_[captured] = static_cast<std::uint8_t>(to);
  }
  pass();
}

void Board::pass() {
  to_move_ = other(to_move_);
  key_ ^= turn_key;
}

template <Board::Which Wanted>
inline void Board::add_slides(Square from, bool is_cannon, Moves& moves) const {
  const std::size_t enemy = index_of(other(to_move_));
  const auto targets = [&](Slide slide, unsigned taken, unsigned enemies) {
    const unsigned quiet = Wanted == Which::captures ? 0 : slide.reach & ~taken;
    return quiet | (Wanted == Which::quiet ? 0 : (is_cannon ? slide.jumps : slide.reach) & enemies);
  };
  const unsigned file = file_of(from);
  const unsigned rank = rank_of(from);
  for_each_bit(targets(along_file(from), on_file(file), files_[enemy][file]),
               [&](unsigned to) { moves.push_back(move_of(from, square_at(file, to))); });
  for_each_bit(targets(along_rank(from), on_rank(rank), ranks_[enemy][rank]) & all_files,
               [&](unsigned to) { moves.push_back(move_of(from, square_at(to, rank))); });
}

template <Board::Which Wanted>
void Board::add_moves(Moves& moves) const {
  const Side side = to_move_;
  const Pieces own = pieces_ & pieces_of(side);
  for_each_bit(own & sliders, [&](Piece piece) {
    add_slides<Wanted>(where(piece), kind_of(piece) == Kind::cannon, moves);
  });
  for_each_bit(own & ~sliders, [&](Piece piece) {
    const Square from = where(piece);
    for (const auto [to, leg] : steps_of(kind_of(piece), side, from)) {
      const std::size_t owner = at(to) >> 4U;  // 2 for none
      bool fits = owner != index_of(side);
      if constexpr (Wanted != Which::all)
        fits = owner == (Wanted == Which::quiet ? 2 : index_of(other(side)));
      moves.push_back_if((static_cast<unsigned>(fits) & at(leg) >> 5U) != 0, move_of(from, to));
    }
  });
}

template void Board::add_moves<Board::Which::captures>(Moves&) const;
template void Board::add_moves<Board::Which::quiet>(Moves&) const;
template void Board::add_moves<Board::Which::all>(Moves&) const;

/// As a capture.
inline bool Board::reaches(Piece piece, Square target) const {
  const Square from = where(piece);
  const Kind kind = kind_of(piece);
  if (kind == Kind::chariot || kind == Kind::cannon) {
    const bool shares_file = file_of(from) == file_of(target);
    if (!shares_file && rank_of(from) != rank_of(target)) return false;
    const Slide slide = shares_file ? along_file(from) : along_rank(from);
    return has_bit(kind == Kind::cannon ? slide.jumps : slide.reach,
                   shares_file ? rank_of(target) : file_of(target));
  }
  if (kind == Kind::horse) {
    const Square leg = tables.horse_legs[from][target];
    return leg != no_leg && at(leg) == no_piece;
  }
  const Steps& steps = steps_of(kind, side_of(piece), from);
  return std::any_of(steps.begin(), steps.end(), [&](Steps::Step step) {
    return step.to == target && at(step.leg) == no_piece;
  });
}

bool Board::can_move(Move move) const {
  const Square from = from_of(move);
  const Square to = to_of(move);
  if (from >= square_count || to >= square_count || at(from) == no_piece ||
      side_of(at(from)) != to_move_)
    return false;
  if (at(to) != no_piece) return side_of(at(to)) != to_move_ && reaches(at(from), to);
  if (kind_of(at(from)) != Kind::cannon) return reaches(at(from), to);
  if (file_of(from) == file_of(to)) return has_bit(along_file(from).reach, rank_of(to));
  return rank_of(from) == rank_of(to) && has_bit(along_rank(from).reach, file_of(to));
}

Pieces Board::attackers(Square target, Side side) const {
  Pieces found = 0;
  const Pieces able = has_crossed(side, target) ? attacking_pieces : ~Pieces{0};
  for_each_bit(pieces_ & pieces_of(side) & able,
               [&](Piece piece) { found |= reaches(piece, target) ? 1U << piece : 0; });
  return found;
}

bool Board::is_checked_after(Side side, Move move) const {
  const Square from = from_of(move);
  const Square to = to_of(move);
  const auto place = [&](Piece piece) {
    const Square square = where(piece);
    const Square unless_moved = square == to ? nowhere : square;
    return square == from ? to : unless_moved;
  };
  const auto piece_on = [&](Square square) {
    const Piece unless_entered = square == from ? no_piece : at(square);
    return square == to ? at(from) : unless_entered;
  };
  const Square general = place(first_piece(side, Kind::general));
  const unsigned file = file_of(general);
  const unsigned rank = rank_of(general);
  const auto bit_if = [](bool wanted, unsigned number) { return (wanted ? 1U : 0U) << number; };
  const Slide up = slides[rank][(on_file(file) & ~bit_if(file_of(from) == file, rank_of(from))) |
                                bit_if(file_of(to) == file, rank_of(to))];
  const Slide across =
      slides[file][(on_rank(rank) & ~bit_if(rank_of(from) == rank, file_of(from))) |
                   bit_if(rank_of(to) == rank, file_of(to))];
  const auto is_among = [&](Square square, unsigned ranks, unsigned files) {
    return (bit_if(file_of(square) == file, rank_of(square)) & ranks) |
           (bit_if(rank_of(square) == rank, file_of(square)) & files);
  };

  const Side enemy = other(side);
  unsigned hits = is_among(place(first_piece(enemy, Kind::general)), up.reach, 0);
  for (Piece pair = 0; pair < 2; ++pair) {
    hits |= is_among(place(first_piece(enemy, Kind::chariot) + pair), up.reach, across.reach);
    hits |= is_among(place(first_piece(enemy, Kind::cannon) + pair), up.jumps, across.jumps);
    const Square leg = tables.horse_legs[place(first_piece(enemy, Kind::horse) + pair)][general];
    if (leg != no_leg && piece_on(leg) == no_piece) return true;
  }
  const auto has_soldier = [&](Square square) {
    return piece_on(square) - first_piece(enemy, Kind::soldier) < 5;
  };
  return hits != 0 || has_soldier(general - 1) || has_soldier(general + 1) ||
         has_soldier(side == Side::first ? general + file_count : general - file_count);
}

Moves Board::legal_moves() const {
  Moves possible;
  add_moves<Which::all>(possible);
  const bool is_in_check = is_checked(to_move_);
  const CheckWatch watch(*this, to_move_);
  Moves legal;
  for (const Move move : possible) {
    legal.push_back_if(
        !(is_in_check || watch.may_expose(move)) || !is_checked_after(to_move_, move), move);
  }
  return legal;
}

CheckWatch::CheckWatch(const Board& board, Side side)
    : general_(board.where(first_piece(side, Kind::general))) {
  const Side enemy = other(side);
  // Two pieces between the generals leave each free to move.
  const Square rival = board.where(first_piece(enemy, Kind::general));
  if (file_of(rival) == file_of(general_) &&
      has_bit(board.along_file(general_).jumps, rank_of(rival)))
    file_ = file_of(general_);
  for_each_bit(board.pieces() & pieces_of(enemy) & sliders, [&](Piece piece) {
    if (file_of(board.where(piece)) == file_of(general_)) file_ = file_of(general_);
    if (rank_of(board.where(piece)) == rank_of(general_)) rank_ = rank_of(general_);
  });
  for (Piece pair = 0; pair < 2; ++pair) {
    legs_[pair] = tables.horse_legs[board.where(first_piece(enemy, Kind::horse) + pair)][general_];
  }
}

}  // namespace plywise::xiangqi
