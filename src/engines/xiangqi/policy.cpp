#include "engines/xiangqi/policy.hpp"

#include "games/xiangqi/repetition.hpp"
#include "search/think.hpp"

namespace plywise::xiangqi {

inline Worth Policy::change_by(Move move) const {
  const Board& board = position_.board();
  const Piece piece = board.at(from_of(move));
  Worth change = worth_on(piece, to_of(move));
  change -= worth_on(piece, from_of(move));
  if (const Piece victim = board.at(to_of(move)); victim != no_piece)
    change -= worth_on(victim, to_of(move));
  return change;
}

void Policy::play(Move move) {
  placement_ += change_by(move);
  position_.play(move);
}

void Policy::undo(Move move) {
  position_.undo(move);
  placement_ -= change_by(move);
}

std::optional<search::Score> Policy::outcome(int ply) const {
  return position_.is_over() ? -search::win_at(ply) : verdict(ply, nullptr);
}

std::optional<search::Score> Policy::verdict(int ply, search::Line* /*line*/) const {
  // What has come twice can come again, though only the third time ends the game. By then the loser
  // has passed up every way out of the cycle, so that loss holds however the cycle was entered.
  if (const int lap = position_.plies_since_repeat(1); lap > 0) {
    const int two_laps = position_.plies_since_repeat(2);
    const auto winner = judge_repetition(position_, two_laps > 0 ? two_laps : lap).winner;
    if (!winner) return 0;
    const Score score = two_laps > 0 ? search::win_at(ply) : search::likely_win;
    return winner == position_.to_move() ? score : -score;
  }
  if (position_.quiet_plies() < quiet_ply_limit && !position_.has_dead_material())
    return std::nullopt;
  return position_.is_over() ? -search::win_at(ply) : 0;
}

/// Captures, and every answer to a check, until the position is quiet.
search::Score Policy::search_leaf(const search::Leaf& leaf) {
  constexpr int last_ply = 2 * search::deepest_ply;
  constexpr Score hope = 200;  // what a capture may bring beside its piece
  if (leaf.ply >= last_ply) return evaluate();
  const bool is_in_check = position_.is_in_check();
  const Score standing = is_in_check ? -search::win_at(leaf.ply) : evaluate();
  if (standing >= leaf.beta) return standing;
  Score best = standing;
  MovePicker picker(position_, nullptr);
  search::Line rest;
  while (const auto candidate = picker.next()) {
    const Move move = candidate->move;
    const Piece victim = position_.board().at(to_of(move));
    if (is_in_check ? victim == no_piece && best > -search::likely_win
                    : standing + worth_of(victim) + hope <= leaf.alpha) {
      return is_in_check ? best : std::max(best, standing + worth_of(victim) + hope);
    }
    if (!leaf.counter.spend()) return 0;
    play(move);
    rest.clear();
    auto score = verdict(leaf.ply + 1, nullptr);
    if (!score)
      score = search_leaf({leaf.ply + 1, -leaf.beta, -std::max(leaf.alpha, best),
                           leaf.line == nullptr ? nullptr : &rest, leaf.counter});
    undo(move);
    if (-*score <= best) continue;
    best = -*score;
    if (leaf.line != nullptr) {
      *leaf.line = rest;
      leaf.line->insert(leaf.line->begin(), move);
    }
    if (best >= leaf.beta) break;
  }
  return best;
}

search::Report think(const Position& position, const search::Request& request,
                     search::Table& table) {
  return search::think(Policy(position), request, table);
}

}  // namespace plywise::xiangqi
