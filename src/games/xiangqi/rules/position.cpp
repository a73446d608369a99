#include "games/xiangqi/rules/position.hpp"

#include "games/xiangqi/rules/repetition.hpp"

namespace plywise::xiangqi {

Position::Position(const Board& board, int quiet_plies, int move_number)
    : board_(board),
      is_in_check_(board.is_checked(board.to_move())),
      quiet_plies_(quiet_plies),
      first_ply_(2 * (move_number - 1) + (board.to_move() == Side::first ? 0 : 1)) {}

std::optional<Verdict> Position::verdict() const {
  if (is_over()) return Verdict{other(to_move()), is_in_check_ ? "checkmate" : "stalemate"};
  if (const int plies = plies_since_repeat(2); plies > 0) return judge_repetition(*this, plies);
  if (quiet_plies_ >= quiet_ply_limit) return Verdict{std::nullopt, "120 plies without a capture"};
  if (has_dead_material()) return Verdict{std::nullopt, "no piece can cross the river"};
  return std::nullopt;
}

void Position::play(Move move) {
  const Piece captured = board_.at(to_of(move));
  plies_.push_back({board_.key(), move, static_cast<std::uint8_t>(captured), is_in_check_, checks_,
                    quiet_plies_, repeatable_plies_});
  std::uint8_t& own_checks = checks_[index_of(to_move())];
  bool is_counted = !is_in_check_ || checks_by(other(to_move())) <= most_checks_counted;
  board_.play(move);
  is_in_check_ = board_.is_checked(to_move());
  if (captured != no_piece) {
    checks_ = {};
    quiet_plies_ = repeatable_plies_ = 0;
    return;
  }
  if (is_in_check_) {
    if (own_checks <= most_checks_counted) ++own_checks;
    is_counted = is_counted && own_checks <= most_checks_counted;
  }
  quiet_plies_ += is_counted ? 1 : 0;
  ++repeatable_plies_;
}

void Position::undo(Move move) {
  board_.undo(move, plies_.back().captured);
  restore();
}

void Position::pass() {
  plies_.push_back(
      {board_.key(), 0, no_piece, is_in_check_, checks_, quiet_plies_, repeatable_plies_});
  board_.pass();
  repeatable_plies_ = 0;
}

void Position::undo_pass() {
  board_.pass();
  restore();
}

inline void Position::restore() {
  is_in_check_ = plies_.back().was_in_check;
  checks_ = plies_.back().checks;
  quiet_plies_ = plies_.back().quiet_plies;
  repeatable_plies_ = plies_.back().repeatable_plies;
  plies_.pop_back();
}

}  // namespace plywise::xiangqi
