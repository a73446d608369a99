#include "engines/xiangqi/picker.hpp"

#include "engines/xiangqi/evaluation.hpp"

namespace plywise::xiangqi {

using search::Candidate;

MovePicker::MovePicker(const Position& position, const search::Hints* hints)
    : board_(position.board()),
      is_in_check_(position.is_in_check()),
      wants_all_(hints != nullptr || is_in_check_),
      hints_(hints == nullptr ? search::Hints{} : *hints),
      watch_(board_, board_.to_move()),
      enemy_watch_(wants_all_ ? CheckWatch(board_, other(board_.to_move())) : watch_) {}

inline bool MovePicker::is_legal(Move move) const {
  return !(is_in_check_ || watch_.may_expose(move)) ||
         !board_.is_checked_after(board_.to_move(), move);
}

inline bool MovePicker::gives_check(Move move) const {
  const Side enemy = other(board_.to_move());
  const Square general = board_.where(first_piece(enemy, Kind::general));
  const Square to = to_of(move);
  const bool is_aimed = kind_of(board_.at(from_of(move))) == Kind::horse
                            ? tables.horse_legs[to][general] != no_leg
                            : file_of(to) == file_of(general) || rank_of(to) == rank_of(general);
  return (is_aimed || enemy_watch_.may_expose(move)) && board_.is_checked_after(enemy, move);
}

void MovePicker::add_quiet_moves() {
  constexpr int limit = search::History::limit;
  Moves quiet;
  board_.add_moves<Board::Which::quiet>(quiet);
  const int sign = board_.to_move() == Side::first ? 1 : -1;
  for (const Move move : quiet) {
    const Piece piece = board_.at(from_of(move));
    int rank =
        24 * sign * (worth_on(piece, to_of(move)).early - worth_on(piece, from_of(move)).early);
    if (!hints_.merits.empty()) {
      rank += hints_.merits[move] + (move == hints_.killer ? 4 * limit : 0) +
              (move == hints_.counter ? limit : 0) + (gives_check(move) ? 2 * limit : 0);
    }
    moves_.add(move, rank);
  }
}

void MovePicker::advance() {
  stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
  if (stage_ == Stage::hinted && board_.can_move(hints_.best)) moves_.add(hints_.best, 0);
  if (stage_ == Stage::captures) {
    Moves captures;
    board_.add_moves<Board::Which::captures>(captures);
    for (const Move move : captures) {
      moves_.add(move, 16 * worth_of(board_.at(to_of(move))) -
                           std::min(worth_of(board_.at(from_of(move))), 1200));
    }
  }
  if (stage_ == Stage::quiet) add_quiet_moves();
  if (stage_ == Stage::losing) {
    for (const Move move : losing_) moves_.add(move, 0);
  }
}

Candidate MovePicker::described(Move move) {
  if (hints_.merits.empty()) return {move};
  const bool is_capture = board_.at(to_of(move)) != no_piece;
  const bool is_losing =
      stage_ == Stage::losing || (stage_ == Stage::quiet && !exchange_gains(board_, move, 0));
  return {move, is_capture || gives_check(move) ? Candidate::Kind::forcing : Candidate::Kind::quiet,
          is_losing ? losing_promise : hints_.merits[move]};
}

std::optional<Candidate> MovePicker::next() {
  while (true) {
    while (moves_.empty()) {
      if (stage_ == (wants_all_ ? Stage::losing : Stage::captures)) return std::nullopt;
      advance();
    }
    const Move move = moves_.take_best().move;
    if ((move == hints_.best && stage_ != Stage::hinted) || !is_legal(move)) continue;
    // Many mates begin by giving up a piece with check.
    if (stage_ == Stage::captures && !exchange_gains(board_, move, -50) &&
        !(wants_all_ && gives_check(move))) {
      losing_.push_back(move);
      continue;
    }
    return described(move);
  }
}

}  // namespace plywise::xiangqi
