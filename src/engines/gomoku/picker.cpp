#include "engines/gomoku/picker.hpp"

#include <algorithm>

namespace plywise::gomoku {

using search::Candidate;
using search::Pressure;

inline void MovePicker::add(Point point) {
  const int rank = board_.promise(point) + hints_.merits[static_cast<std::size_t>(point)] / 24 +
                   (point == hints_.killer ? 120 : 0) + (point == hints_.counter ? 120 : 0);
  moves_.add(static_cast<search::Move>(point), point == hints_.best ? 100'000 : rank);
}

void MovePicker::add_all(const Rows& points) {
  for (int row = margin; row < margin + board_.variant().height; ++row) {
    for_each_in_row(points[static_cast<std::size_t>(row)], row, [&](Point point) { add(point); });
  }
}

void MovePicker::add_answers() {
  const Side mover = board_.mover();
  Points points;
  if (board_.total(mover, fives) > 0) return add(board_.first(mover, Threat::five));
  if (pressure_ == Pressure::forced) return add(board_.first(board_.waiter(), Threat::five));

  board_.find(mover, Threat::four, points);
  for (const Point four : points) add(four);
  Points threats;
  board_.find(board_.waiter(), Threat::open_four, threats);
  // A defence stops them all, so it is on the first, or in one of the fours that that would make.
  const auto consider = [&](Point point) {
    if (!board_.is_empty(point) || board_.threat(mover, point) >= Threat::four) return;
    if (std::all_of(threats.begin(), threats.end(),
                    [&](Point threat) { return board_.stops(point, threat); }))
      add(point);
  };
  consider(threats[0]);
  unsigned shapes = board_.shapes(board_.waiter(), threats[0]);
  for (const int step : steps) {
    for (int away = 1; away <= 4 && static_cast<Shape>(shapes & 15U) >= Shape::four; ++away) {
      consider(threats[0] + away * step);
      consider(threats[0] - away * step);
    }
    shapes >>= 4U;
  }
  // With no answer, any move stands for them all.
  if (moves_.empty()) add(threats[0]);
}

inline Candidate MovePicker::described(Point point) const {
  Candidate::Kind kind = stage_ == Stage::remote ? Candidate::Kind::remote : Candidate::Kind::quiet;
  if (board_.threat(board_.mover(), point) >= Threat::four) kind = Candidate::Kind::forcing;
  return {static_cast<search::Move>(point), kind, board_.promise(point) - most_promise_};
}

std::optional<Candidate> MovePicker::next() {
  if (stage_ == Stage::start && pressure_ != Pressure::none) {
    stage_ = Stage::near;
    add_answers();
  }
  if (stage_ == Stage::start) {
    stage_ = Stage::hinted;
    if (board_.is_empty(hints_.best) && board_.is_legal(hints_.best)) {
      given_first_ = hints_.best;
      has_given_ = true;
      most_promise_ = board_.promise(hints_.best);
      return described(hints_.best);
    }
  }
  if (stage_ == Stage::hinted) {
    stage_ = Stage::near;
    add_all(board_.near_points());
  }
  while (true) {
    while (!moves_.empty()) {
      const Point point = moves_.take_best().move;
      most_promise_ = std::max(most_promise_, board_.promise(point));
      if (point == given_first_ || !board_.is_legal(point)) continue;
      has_given_ = true;
      return described(point);
    }
    if (stage_ == Stage::remote || pressure_ != Pressure::none) break;
    stage_ = Stage::remote;
    Rows far = board_.near_points();
    for (std::size_t row = 0; row < far.size(); ++row) far[row] ^= board_.empty_rows()[row];
    add_all(far);
  }
  if (std::exchange(has_given_, true)) return std::nullopt;
  return described(board_.any_legal_move().value());  // Every defence is forbidden.
}

}  // namespace plywise::gomoku
