#include "games/xiangqi/engine/picker.hpp"

#include "games/xiangqi/engine/exchange.hpp"

namespace plywise::xiangqi {

using search::Candidate;

void add_captures(const Walk& walk, const Experience& experience, RankedMoves& moves) {
  const Board& board = walk.board();
  const Side side = board.to_move();
  (walk.attacks()[side].by_any & board.held(other(side))).for_each([&](Square target) {
    const Piece victim = board.at(target);
    const Experience::ByArrival& merits = experience.captures[index_of(kind_of(victim))];
    for_each_bit(board.attackers(target, side), [&](Piece piece) {
      const Move move = move_of(board.where(piece), target);
      moves.add(move, 24 * worth_of(victim) - std::min(worth_of(piece), 1200) +
                          merits[arrival_of(board, move)].value() / 2);
    });
  });
}

MovePicker::MovePicker(const Walk& walk, const Experience& experience, const Amounts& amounts,
                       Move best)
    : walk_(walk),
      experience_(experience),
      amounts_(amounts),
      best_(best),
      legality_(walk.position()),
      checks_(walk.board()) {}

void MovePicker::add_quiet_moves() {
  const Board& board = walk_.board();
  Moves quiet;
  board.add_quiet_moves(quiet);
  if (walk_.position().is_in_check()) {
    for (const Move move : quiet) {
      if (legality_.allows(move)) moves_.add(move, merit_of(walk_, experience_, move));
    }
    return;
  }
  // Where each kind would be lost: to a cheaper piece, or for want of a guard.
  const SideAttacks& enemy = walk_.attacks()[other(board.to_move())];
  const Squares unguarded = enemy.by_any.without(walk_.attacks()[board.to_move()].by_any);
  std::array<Squares, kind_count> dangerous{};
  for (const Kind kind : {Kind::horse, Kind::chariot, Kind::cannon})
    dangerous[index_of(kind)] = enemy.by_less_than(kind) | unguarded;

  for (const Move move : quiet) {
    const Kind kind = kind_of(board.at(from_of(move)));
    const Squares danger = dangerous[index_of(kind)];
    const bool is_aimed = checks_.is_aimed(kind, to_of(move));
    const bool is_lost = danger.has(to_of(move)) &&
                         !(is_aimed && legality_.allows(move) && check_gains(board, move, 0));
    const int escapes = (danger.has(from_of(move)) ? 1 : 0) - (is_lost ? 1 : 0);
    const Merit exposed = experience_.exposed[walk_.exposure(move)][arrival_of(board, move)];
    moves_.add(move, merit_of(walk_, experience_, move) + exposed.value() +
                         escapes * amounts_.threat_order + (is_aimed ? amounts_.check_order : 0));
  }
}

void MovePicker::advance() {
  const Board& board = walk_.board();
  stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
  moves_.clear();
  if (stage_ == Stage::hinted && best_ != search::no_move && board.can_move(best_))
    moves_.add(best_, 0);
  if (stage_ == Stage::captures) add_captures(walk_, experience_, moves_);
  if (const Move move = walk_.killer(); stage_ == Stage::killer && move != search::no_move &&
                                        board.can_move(move) && board.at(to_of(move)) == no_piece) {
    moves_.add(killer_ = move, 0);
  }
  if (stage_ == Stage::quiet) add_quiet_moves();
  if (stage_ == Stage::losing) {
    for (const Move move : losing_) moves_.add(move, 0);
  }
}

std::optional<Candidate> MovePicker::next() {
  const Board& board = walk_.board();
  while (true) {
    while (moves_.empty()) {
      if (stage_ == Stage::losing) return std::nullopt;
      advance();
    }
    const Move move = moves_.take_best().move;
    const bool is_repeat =
        (move == best_ && stage_ != Stage::hinted) || (move == killer_ && stage_ != Stage::killer);
    if (is_repeat || !legality_.allows(move)) continue;
    const bool checks = checks_.gives_check(move);
    if (board.at(to_of(move)) == no_piece) {
      return Candidate{move, checks ? Candidate::Kind::forcing : Candidate::Kind::quiet,
                       merit_of(walk_, experience_, move)};
    }
    // Many mates begin by giving up a piece with check.
    if (stage_ == Stage::captures && !checks && !exchange_gains(board, move, -50)) {
      losing_.push_back(move);
      continue;
    }
    return Candidate{move, Candidate::Kind::forcing, stage_ == Stage::losing ? -Merit::limit : 0};
  }
}

}  // namespace plywise::xiangqi
