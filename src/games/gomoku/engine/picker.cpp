#include "games/gomoku/engine/picker.hpp"

#include <algorithm>

#include "games/gomoku/engine/tactics.hpp"

namespace plywise::gomoku {

using search::Candidate;
using search::Pressure;

void MovePicker::add(const Points& points) {
  if (points.empty()) return;
  std::array<int, std::size_t{largest_side} * largest_side> room;
  const std::span priors = std::span(room).first(points.size());
  int normaliser = 0;
  if (nnue_ != nullptr && points.size() > 1 && stage_ != Stage::remote) {
    nnue_->weigh(board_, points, priors);
  } else {
    for (std::size_t index = 0; index < points.size(); ++index)
      priors[index] = board_.prior(points[index]);
    normaliser = search::softmax_normaliser(priors);
  }
  const int weight =
      pressure_ == Pressure::none ? amounts_.prior_odds : amounts_.defence_prior_odds;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Point point = points[index];
    const bool threatens = board_.threat(board_.mover(), point) != Threat::none;
    const search::Odds odds = std::max(priors[index] - normaliser, RankingCache::least) * weight +
                              recollection_.odds_of(point) + (threatens ? amounts_.threat_odds : 0);
    if (point == best_) best_odds_ = odds;
    moves_.add(static_cast<search::Move>(point), point == best_ ? 100'000 : odds);
  }
}

Points MovePicker::points_in(const Rows& rows) const {
  Points points;
  for (int row = margin; row < margin + board_.variant().height; ++row) {
    for_each_in_row(rows[static_cast<std::size_t>(row)], row,
                    [&](Point point) { points.push_back(point); });
  }
  return points;
}

Points MovePicker::answers() const {
  const Side mover = board_.mover();
  if (const bool wins = board_.total(mover, fives) > 0; wins || pressure_ == Pressure::forced) {
    Points points;
    points.push_back(board_.first(wins ? mover : board_.enemy(), Threat::five));
    return points;
  }
  return answers_to_three(board_);
}

inline Candidate MovePicker::described(Point point, int prior) const {
  Candidate::Kind kind = stage_ == Stage::remote ? Candidate::Kind::remote : Candidate::Kind::quiet;
  if (board_.threat(board_.mover(), point) >= Threat::four) kind = Candidate::Kind::forcing;
  return {static_cast<search::Move>(point), kind, prior};
}

std::optional<Candidate> MovePicker::next() {
  if (stage_ == Stage::start && pressure_ != Pressure::none) {
    stage_ = Stage::near;
    add(answers());
  }
  if (stage_ == Stage::start) {
    stage_ = Stage::hinted;
    if (board_.is_empty(best_) && board_.is_legal(best_)) {
      given_first_ = best_;
      has_given_ = true;
      return described(best_, recollection_.odds_of(best_) + amounts_.recalled_odds);
    }
  }
  if (stage_ == Stage::hinted) {
    stage_ = Stage::near;
    add(points_in(board_.near_points()));
  }
  while (true) {
    while (!moves_.empty()) {
      const auto [point, rank, place] = moves_.take_best();
      if (point == given_first_ || !board_.is_legal(point)) continue;
      has_given_ = true;
      return described(point, point == best_ ? best_odds_ : rank);
    }
    if (stage_ == Stage::remote || pressure_ != Pressure::none) break;
    stage_ = Stage::remote;
    Rows far = board_.near_points();
    for (std::size_t row = 0; row < far.size(); ++row) far[row] ^= board_.empty_rows()[row];
    add(points_in(far));
  }
  if (std::exchange(has_given_, true)) return std::nullopt;
  return described(board_.any_legal_move().value(), 0);  // Every defence is forbidden.
}

}  // namespace plywise::gomoku
