#include "games/xiangqi/engine/picker.hpp"

#include "games/xiangqi/engine/static_exchange.hpp"
#include "platform/vectors.hpp"

namespace plywise::xiangqi {

using search::Candidate;

void add_captures(const SearchStack& stack, const Histories& histories, RankedMoves& moves) {
  const Board& board = stack.board();
  const Side side = board.to_move();
  (stack.attacks()[side].by_any & board.held(other(side))).for_each([&](Square target) {
    const Piece victim = board.at(target);
    for_each_bit(board.attackers(target, side), [&](Piece piece) {
      const Move move = move_of(board.where(piece), target);
      moves.add(move, 24 * worth_of(victim) - std::min(worth_of(piece), 1200) +
                          capture_history_of(board, histories, move) / 2);
    });
  });
}

MovePicker::MovePicker(const SearchStack& stack, const Histories& histories, const Amounts& amounts,
                       Move best, const PriorNetwork* network)
    : stack_(stack),
      histories_(histories),
      amounts_(amounts),
      network_(stack.position().is_in_check() ? nullptr : network),
      best_(best),
      legality_(stack.position()),
      checks_(stack.board()) {}

inline int MovePicker::order_by_history(Move move) const {
  return history_of(stack_, histories_, move) +
         histories_.exposed[stack_.exposure(move)][arrival_of(stack_.board(), move)].value();
}

void MovePicker::add_quiet_moves() {
  Moves quiet;
  stack_.board().add_quiet_moves(quiet);
  if (stack_.position().is_in_check()) {
    for (const Move move : quiet) {
      if (legality_.allows(move)) moves_.add(move, history_of(stack_, histories_, move));
    }
  } else if (network_ != nullptr) {
    with_avx2([&] { add_by_network(quiet); });
  } else {
    add_by_threats(quiet);
  }
}

void MovePicker::add_by_network(const Moves& quiet) {
  const std::span priors = std::span(priors_).first(quiet.size());
  network_->rank({stack_.position(), stack_.attacks(), checks_}, quiet, priors);
  int most = -PriorNetwork::largest_prior;
  for (const int prior : priors) most = std::max(most, prior);
  for (std::size_t place = 0; place < quiet.size(); ++place) {
    moves_.add(quiet[place], order_by_history(quiet[place]) + priors[place] * amounts_.prior_order);
    priors[place] = (priors[place] - most + amounts_.prior_lead) * amounts_.prior_share;
  }
}

void MovePicker::add_by_threats(const Moves& quiet) {
  const Board& board = stack_.board();
  // Where each kind would be lost: to a cheaper piece, or for want of a guard.
  const SideAttacks& enemy = stack_.attacks()[other(board.to_move())];
  const Squares unguarded = enemy.by_any.without(stack_.attacks()[board.to_move()].by_any);
  std::array<Squares, kind_count> dangerous{};
  for (const Kind kind : {Kind::horse, Kind::chariot, Kind::cannon})
    dangerous[index_of(kind)] = enemy.by_less_than(kind) | unguarded;

  for (const Move move : quiet) {
    const Kind kind = kind_of(board.at(from_of(move)));
    const Squares danger = dangerous[index_of(kind)];
    const bool is_aimed = checks_.aimed(kind).has(to_of(move));
    const bool is_lost = danger.has(to_of(move)) && !(is_aimed && legality_.allows(move) &&
                                                      legal_see_at_least(board, move, 0));
    const int escapes = (danger.has(from_of(move)) ? 1 : 0) - (is_lost ? 1 : 0);
    moves_.add(move, order_by_history(move) + escapes * amounts_.threat_order +
                         (is_aimed ? amounts_.check_order : 0));
  }
}

bool MovePicker::is_sound(Move capture) const {
  const Board& board = stack_.board();
  const int allowance =
      amounts_.sound_loss + worth_of(board.at(to_of(capture))) * amounts_.sound_percent / 100 +
      capture_history_of(board, histories_, capture) * amounts_.sound_history / HistoryEntry::limit;
  return see_at_least(board, capture, -allowance);
}

void MovePicker::advance() {
  const Board& board = stack_.board();
  stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
  moves_.clear();
  if (stage_ == Stage::hinted && best_ != search::no_move && board.can_move(best_))
    moves_.add(best_, 0);
  if (stage_ == Stage::captures) add_captures(stack_, histories_, moves_);
  if (const Move move = stack_.killer(); stage_ == Stage::killer && move != search::no_move &&
                                         board.can_move(move) &&
                                         board.at(to_of(move)) == no_piece) {
    moves_.add(killer_ = move, 0);
  }
  if (stage_ == Stage::quiet) add_quiet_moves();
  if (stage_ == Stage::losing) {
    for (const Move move : losing_) moves_.add(move, 0);
  }
}

std::optional<Candidate> MovePicker::next() {
  const Board& board = stack_.board();
  while (true) {
    while (moves_.empty()) {
      if (stage_ == Stage::losing) return std::nullopt;
      advance();
    }
    const auto [move, rank, place] = moves_.take_best();
    const bool is_repeat =
        (move == best_ && stage_ != Stage::hinted) || (move == killer_ && stage_ != Stage::killer);
    if (is_repeat || !legality_.allows(move)) continue;
    const bool checks = checks_.gives_check(move);
    if (!board.is_capture(move)) {
      return Candidate{move, checks ? Candidate::Kind::forcing : Candidate::Kind::quiet,
                       history_of(stack_, histories_, move) + prior_at(place)};
    }
    // Many mates begin by giving up a piece with check.
    if (stage_ == Stage::captures && !checks && !is_sound(move)) {
      losing_.push_back(move);
      continue;
    }
    return Candidate{move, Candidate::Kind::forcing,
                     stage_ == Stage::losing ? -HistoryEntry::limit : 0};
  }
}

}  // namespace plywise::xiangqi
