#include "support/reference.hpp"

#include <algorithm>
#include <tuple>

#include "core/call.hpp"
#include "games/kinarow/knowledge.hpp"
#include "players/textbook_player.hpp"

namespace plywise::test {

using namespace kinarow;

namespace {

int sign(int number) {
  return std::clamp(number, -1, 1);
}

Key key_of(const Position& position) {
  return {position.stones().mover, position.stones().enemy};
}

}  // namespace

int PlainSolver::score(const Position& position) {
  if (position.is_over()) return position.winner() ? -100 : 0;
  if (const auto found = memo_.find(key_of(position)); found != memo_.end()) return found->second;
  int best = -100;
  for (const Cell cell : position.legal_moves()) best = std::max(best, score(position, cell));
  return memo_[key_of(position)] = best;
}

int PlainSolver::score(const Position& position, Cell cell) {
  const int reply = score(after(position, cell));
  return sign(reply) - reply;
}

Mask PlainSolver::keeping_moves(const Position& position) {
  Mask keeping = 0;
  for (const Cell cell : position.legal_moves()) {
    if (sign(score(position, cell)) == sign(score(position))) keeping |= bit(cell);
  }
  return keeping;
}

Mask PlainExpectation::allowed_moves(const Position& position) {
  return options_.never_lose ? solver_.keeping_moves(position) : position.empty();
}

std::map<Cell, Rational> PlainExpectation::opponent_moves(const Position& position) {
  const detail::PlayerSpec& spec = options_.opponent.spec();
  if (spec.searches()) {
    Call call({});
    Worker worker(call.meter);
    const detail::TextbookRequest<kinarow::Position> request{.depth = spec.depth,
                                                             .seed = options_.seed};
    return {{detail::TextbookPlayer<kinarow::Knowledge>::ask(spec, position, request, worker)
                 .value()
                 .move,
             1}};
  }
  std::map<Cell, Rational> moves;
  const Mask keeping = spec.random_share == 1 ? position.empty() : solver_.keeping_moves(position);
  for (const Cell cell : position.legal_moves()) {
    moves[cell] = spec.random_share / size_of(position.empty());
    if (has(keeping, cell)) moves[cell] += (1 - spec.random_share) / size_of(keeping);
  }
  return moves;
}

Chances PlainExpectation::chances(const Position& position) {
  if (position.is_over()) {
    if (!position.winner()) return {0, 1, 0};
    return position.winner() == options_.agent ? Chances{1, 0, 0} : Chances{0, 0, 1};
  }
  if (const auto found = memo_.find(key_of(position)); found != memo_.end()) return found->second;

  std::optional<Chances> result;
  if (position.to_move() == options_.agent) {
    const auto rank = [&](const Chances& c) {
      return std::tuple<Rational, Rational, Rational>(c.value(options_.rewards), -c.loss, c.win);
    };
    for (const Cell cell : Cells(allowed_moves(position))) {
      const Chances next = chances(after(position, cell));
      if (!result || rank(next) > rank(*result)) result = next;
    }
  } else {
    result.emplace();
    for (const auto& [cell, probability] : opponent_moves(position)) {
      const Chances next = chances(after(position, cell));
      result = {result->win + probability * next.win, result->draw + probability * next.draw,
                result->loss + probability * next.loss};
    }
  }
  return memo_[key_of(position)] = result.value();
}

}  // namespace plywise::test
