#include "games/gomoku/solver/field.hpp"

#include <algorithm>

namespace plywise::gomoku {
namespace {

exact::Word second_hash(Point point, Side side) {
  return point == pass_move
             ? 0
             : mixed(~(2 * static_cast<exact::Word>(point) + (side == Side::first ? 0 : 1)));
}

}  // namespace

Field::Field(const Position& position, Side attacking, StepStore& store)
    : board(position), attacker(attacking), steps(store) {
  for (const Point point : position.variant().points()) {
    if (position.grid()[point] == stone_of(other(attacker))) toggle(defenders_, point);
  }
}

void Field::mark(Point point) {
  stones_key_ ^= second_hash(point, board.mover());
  if (point != pass_move && board.mover() != attacker) toggle(defenders_, point);
}

void Field::play(Point point) {
  mark(point);
  point == pass_move ? board.pass() : board.play(point);
}

void Field::undo(Point point) {
  point == pass_move ? board.pass() : board.undo(point);
  mark(point);
}

exact::ProofKey Field::key() const {
  return {{board.key(), stones_key_}, static_cast<std::uint16_t>(attacker)};
}

Zone Field::zone_here() const {
  Rows usable = board.empty_rows();
  for (std::size_t row = 0; row < stride; ++row) usable[row] |= defenders_[row];
  Zone zone = Zone::of_lines(defenders_, usable, board.variant().height);
  if (board.total(attacker, fives) > 0) {
    Points ends;
    board.find(attacker, Threat::five, ends);
    for (const Point point : ends) zone.add(point);
  }
  // Black draws if every empty point is forbidden.
  if (board.variant().has_fouls(other(attacker)) && !has_lonely_points()) zone.add_everything();
  return zone;
}

std::optional<Point> Field::winning_four() const {
  const int fours = board.total(other(attacker), fives);
  if (board.variant().rule == Rule::renju || board.total(attacker, open_fours) == 0 || fours > 1)
    return std::nullopt;
  if (fours == 0) return board.first(attacker, Threat::open_four);
  const Point block = board.first(other(attacker), Threat::five);
  return board.threat(attacker, block) == Threat::open_four ? std::optional(block) : std::nullopt;
}

std::optional<Point> Field::block_of(Point move, Point played_anyway) const {
  if (move == pass_move) return std::nullopt;
  const Side defender = other(attacker);
  // Where any five counts, the patterns know of every such row.
  if (board.variant().rule == Rule::freestyle && board.threat(defender, move) < Threat::four)
    return std::nullopt;
  std::optional<Point> least;
  for (const int step : gomoku::steps) {
    for (int start = -4; start <= 0; ++start) {
      int stones = 0;
      Point gap = pass_move;
      for (int away = start; away < start + 5; ++away) {
        const Point point = move + away * step;
        stones += board.grid()[point] == stone_of(defender) ? 1 : 0;
        if (away != 0 && board.is_empty(point)) gap = point;
      }
      if (stones != 3 || gap == pass_move) continue;
      if (gap == played_anyway) return std::nullopt;
      least = std::min(gap, least.value_or(gap));
    }
  }
  return least;
}

// A foul takes four other black stones within four steps, so three extra ones cannot make a foul of
// a point that has none. Nor can they fill four such points.
bool Field::has_lonely_points() const {
  int lonely = 0;
  const std::size_t end = std::size_t{margin} + static_cast<std::size_t>(board.variant().height);
  for (std::size_t row = margin; row < end && lonely < 4; ++row) {
    std::uint32_t seen = 0;
    for (std::size_t away = 1; away <= 4; ++away) {
      const std::uint32_t off_row = defenders_[row - away] | defenders_[row + away];
      const std::uint32_t aside = off_row | defenders_[row];
      seen |= off_row | aside << away | aside >> away;
    }
    lonely += std::popcount(board.empty_rows()[row] & ~seen);
  }
  return lonely >= 4;
}

// White stones only take fours and threes away from a point, but they can make a false three real.
void Field::add_reply(Point point, Zone& zone) const {
  zone.add(point);
  if (board.variant().has_fouls(attacker) &&
      PatternTable::of(true).legality(board.pattern(attacker, point)) != Legality::legal) {
    zone.add_everything();
  }
}

}  // namespace plywise::gomoku
