#include "games/xiangqi/rules/board.hpp"

#include <algorithm>

namespace plywise::xiangqi {

Board::Board(Side to_move) : to_move_(to_move), key_(to_move == Side::first ? 0 : turn_key) {
  at_.fill(no_piece);
  where_.fill(nowhere);
}

inline void Board::toggle(Piece piece, Square square) {
  files_[file_of(square)] ^= static_cast<std::uint16_t>(1U << rank_of(square));
  ranks_[rank_of(square)] ^= static_cast<std::uint16_t>(1U << file_of(square));
  held_[index_of(side_of(piece))] ^= Squares::of(square);
  key_ ^= zobrist_key(piece, square);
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
  return key_ ^ turn_key ^ zobrist_key(piece, from_of(move)) ^ zobrist_key(piece, to_of(move)) ^
         (victim == no_piece ? 0 : zobrist_key(victim, to_of(move)));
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

template <bool WithCaptures>
inline void Board::add_slides(Piece piece, Moves& moves) const {
  const Square from = where(piece);
  const bool is_cannon = kind_of(piece) == Kind::cannon;
  const auto add_line = [&](const Move* line, unsigned place, Slide slide, unsigned taken) {
    // Without the piece's own place, as in `line`, the empty places that it reaches are one run.
    const auto packed = [&](unsigned places) {
      const unsigned lower = (1U << place) - 1;
      return (places & lower) | (places >> 1U & ~lower);
    };
    const unsigned empty = packed(slide.reach & ~taken);
    moves.append(line + std::countr_zero(empty | 0x100U), std::popcount(empty));
    if constexpr (WithCaptures) {
      const unsigned hit = packed((is_cannon ? slide.jumps : slide.reach) & taken);
      const auto add = [&](bool exists, int index) {
        const bool is_enemy = (at(to_of(line[index])) ^ piece) >> 4U == 1;
        moves.push_back_if(exists && is_enemy, line[index]);
      };
      add(hit != 0, std::countr_zero(hit | 0x100U));
      add((hit & (hit - 1)) != 0, std::countr_zero((hit & (hit - 1)) | 0x100U));
    }
  };
  const Move* const lines = line_moves[from].data();
  add_line(lines, rank_of(from), along_file(from), on_file(file_of(from)));
  // A rank has one place less than a file.
  const Slide across = along_rank(from);
  add_line(lines + rank_count - 1, file_of(from),
           {static_cast<std::uint16_t>(across.reach & 0x1FFU), across.jumps},
           on_rank(rank_of(from)));
}

/// Each piece tries `Most` steps, so that the loop has no branch to mispredict.
template <bool WithCaptures, std::size_t Most>
inline void Board::add_steps(Pieces movers, Moves& moves) const {
  for_each_bit(movers, [&](Piece piece) {
    const Square from = where(piece);
    const Steps& steps = steps_of(kind_of(piece), side_of(piece), from);
    for (std::size_t index = 0; index < Most; ++index) {
      const auto [to, leg] = steps.steps[index];
      // The bit of `no_piece` says that a square is empty. The one below it tells the side.
      const unsigned is_open = at(to) | (WithCaptures ? (at(to) ^ piece) << 1U : 0);
      moves.push_back_if((is_open & at(leg) & no_piece) != 0, move_of(from, to));
    }
  });
}

template <bool WithCaptures>
void Board::add_moves(Pieces movers, Moves& moves) const {
  constexpr Pieces horses = pieces_of(Kind::horse);
  constexpr Pieces soldiers = pieces_of(Kind::soldier);
  for_each_bit(movers & sliding_pieces,
               [&](Piece piece) { add_slides<WithCaptures>(piece, moves); });
  add_steps<WithCaptures, 8>(movers & horses, moves);
  add_steps<WithCaptures, 3>(movers & soldiers, moves);
  add_steps<WithCaptures, 4>(movers & ~attacking_pieces, moves);
}

void Board::add_quiet_moves(Moves& moves) const {
  add_moves<false>(pieces_ & pieces_of(to_move_), moves);
}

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
  for_each_bit(aimed_at(target, side),
               [&](Piece piece) { found |= reaches(piece, target) ? 1U << piece : 0; });
  return found;
}

/// On a board seen through `place` and `piece_on`, given the lines from the side's general.
template <class Place, class PieceOn>
inline bool Board::is_hit(Side side, Slide up, Slide across, Place place, PieceOn piece_on) const {
  const Square own = place(first_piece(side, Kind::general));
  const auto is_among = [&](Square square, unsigned ranks, unsigned files) {
    return ((file_of(square) == file_of(own) ? ranks : 0) >> rank_of(square)) |
           ((rank_of(square) == rank_of(own) ? files : 0) >> file_of(square));
  };
  const Side enemy = other(side);
  unsigned hits = is_among(place(first_piece(enemy, Kind::general)), up.reach, 0);
  for (Piece pair = 0; pair < 2; ++pair) {
    hits |= is_among(place(first_piece(enemy, Kind::chariot) + pair), up.reach, across.reach);
    hits |= is_among(place(first_piece(enemy, Kind::cannon) + pair), up.jumps, across.jumps);
    const Square leg = tables.horse_legs[place(first_piece(enemy, Kind::horse) + pair)][own];
    if (leg != no_leg && piece_on(leg) == no_piece) return true;
  }
  const Square ahead = side == Side::first ? own + file_count : own - file_count;
  for (const Square square : {own - 1, own + 1, ahead})
    hits |= piece_on(square) - first_piece(enemy, Kind::soldier) < 5 ? 1U : 0U;
  return (hits & 1U) != 0;
}

bool Board::is_checked(Side side) const {
  return is_hit(
      side, along_file(general(side)), along_rank(general(side)),
      [&](Piece piece) { return where(piece); }, [&](Square square) { return at(square); });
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
  const Square own = place(first_piece(side, Kind::general));
  const unsigned file = file_of(own);
  const unsigned rank = rank_of(own);
  const auto bit_if = [](bool wanted, unsigned number) { return (wanted ? 1U : 0U) << number; };
  const Slide up = slides[rank][(on_file(file) & ~bit_if(file_of(from) == file, rank_of(from))) |
                                bit_if(file_of(to) == file, rank_of(to))];
  const Slide across =
      slides[file][(on_rank(rank) & ~bit_if(rank_of(from) == rank, file_of(from))) |
                   bit_if(rank_of(to) == rank, file_of(to))];
  return is_hit(side, up, across, place, piece_on);
}

Moves Board::legal_moves() const {
  const CheckWatch watch(*this, to_move_);
  const Pieces own = pieces_ & pieces_of(to_move_);
  // A check always leaves a square to watch: that of the piece which gives it.
  const bool has_squares = watch.entering().any();
  const bool is_in_check = has_squares && is_checked(to_move_);
  const Pieces doubtful = has_squares ? own : own & watch.leaving();
  Moves legal;
  add_moves<true>(own ^ doubtful, legal);
  Moves possible;
  add_moves<true>(doubtful, possible);
  for (const Move move : possible) {
    const bool may_change = watch.may_change(at(from_of(move)), to_of(move));
    legal.push_back_if(!(may_change ? is_checked_after(to_move_, move) : is_in_check), move);
  }
  return legal;
}

/// `enemy` checks along the line when it has just so many screens. A move adds or removes one.
inline void CheckWatch::watch_line(const Board& board, Square general, Square enemy, int screens) {
  const Squares inside = between(general, enemy);
  const Squares standing = inside & board.taken();
  const int extra = standing.size() - screens;
  if (extra > 1) return;
  if (extra <= 0) entering_ |= inside;
  if (extra == 0) entering_ |= Squares::of(enemy);
  standing.for_each([&](Square square) { leaving_ |= 1U << board.at(square); });
}

CheckWatch::CheckWatch(const Board& board, Side side)
    : leaving_(1U << first_piece(side, Kind::general)) {
  const Square general = board.general(side);
  const Square rival = board.general(other(side));
  if (file_of(rival) == file_of(general) &&
      has_bit(board.along_file(general).jumps, rank_of(rival))) {
    watch_line(board, general, rival, 0);
  }
  for_each_bit(board.aimed_at(general, other(side)), [&](Piece piece) {
    const Square square = board.where(piece);
    if (has_bit(sliding_pieces, piece))
      return watch_line(board, general, square, kind_of(piece) == Kind::cannon ? 1 : 0);
    const Square leg = kind_of(piece) == Kind::horse ? tables.horse_legs[square][general] : nowhere;
    if (board.at(leg) == no_piece) {
      entering_ |= Squares::of(square) | Squares::of(leg);
    } else {
      leaving_ |= 1U << board.at(leg);
    }
  });
}

}  // namespace plywise::xiangqi
