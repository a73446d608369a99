#include "games/gomoku/rules/position.hpp"

#include <algorithm>

#include "core/wording.hpp"

namespace plywise::gomoku {

std::vector<Point> Variant::points() const {
  std::vector<Point> all;
  all.reserve(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) all.push_back(point_at(column, row));
  }
  return all;
}

Point image_of(const Variant& variant, Point point, int symmetry) {
  const int column = (symmetry & 1) != 0 ? variant.width - 1 - column_of(point) : column_of(point);
  const int row = (symmetry & 2) != 0 ? variant.height - 1 - row_of(point) : row_of(point);
  // NOLINTNEXTLINE(readability-suspicious-call-argument): that is the swap
  return (symmetry & 4) != 0 ? point_at(row, column) : point_at(column, row);
}

std::vector<int> symmetries_of(const Variant& variant, const Grid& grid) {
  const std::vector<Point> points = variant.points();
  std::vector<int> found;
  for (int symmetry = 1; symmetry < (variant.width == variant.height ? 8 : 4); ++symmetry) {
    const auto stays = [&](Point point) {
      return grid[point] == grid[image_of(variant, point, symmetry)];
    };
    if (std::ranges::all_of(points, stays)) found.push_back(symmetry);
  }
  return found;
}

Position::Position(const Variant& variant, Side to_move)
    : variant_(variant), to_move_(to_move), empty_points_(variant.width * variant.height) {
  grid_.fill(Stone::wall);
  for (const Point point : variant.points()) grid_[point] = Stone::none;
}

void Position::set_up(Point point, Side side) {
  grid_[point] = stone_of(side);
  --empty_points_;
}

void Position::finish_set_up() {
  for (const Point point : winning_stones()) {
    const Side side = grid_[point] == Stone::black ? Side::first : Side::second;
    if (winner_ == other(side))
      throw InputError(worded("two_fives", "both sides have five in a row"));
    winner_ = side;
  }
}

bool Position::makes_five(Point point, Side side) const {
  return std::any_of(steps.begin(), steps.end(), [&](int step) {
    const int length = Run(grid_, point, step, stone_of(side)).length;
    return length == 5 || (length > 5 && !variant_.needs_exactly_five(side));
  });
}

Foul Position::foul_of_move(Point point) const {
  return variant_.has_fouls(to_move_) ? foul_at(grid_, point) : Foul::none;
}

bool Position::is_over() const {
  if (winner_ || empty_points_ == 0 || passes_ == 2) return true;
  if (!variant_.has_fouls(to_move_)) return false;
  const std::vector<Point> all = variant_.points();
  return std::none_of(all.begin(), all.end(), [&](Point point) {
    return grid_[point] == Stone::none && foul_of_move(point) == Foul::none;
  });
}

std::vector<Point> Position::winning_stones() const {
  std::vector<Point> stones = variant_.points();
  std::erase_if(stones, [&](Point point) {
    const Side side = grid_[point] == Stone::black ? Side::first : Side::second;
    return grid_[point] == Stone::none || !makes_five(point, side);
  });
  return stones;
}

std::vector<Point> Position::moves(bool forbidden) const {
  if (winner_ || passes_ == 2) return {};
  std::vector<Point> found = variant_.points();
  std::erase_if(found, [&](Point point) {
    return grid_[point] != Stone::none || (foul_of_move(point) != Foul::none) != forbidden;
  });
  return found;
}

void Position::play(Point point) {
  foul_ = foul_of_move(point);
  passes_ = 0;
  if (makes_five(point, to_move_)) winner_ = to_move_;
  set_up(point, to_move_);
  to_move_ = other(to_move_);
  if (foul_ != Foul::none) winner_ = to_move_;
}

bool Position::can_pass() const {
  return variant_.rule == Rule::renju && variant_.width * variant_.height - empty_points_ >= 3 &&
         !is_over();
}

void Position::play_pass() {
  ++passes_;
  to_move_ = other(to_move_);
}

void Position::undo(Point point, bool follows_pass) {
  if (point != pass) {
    grid_[point] = Stone::none;
    ++empty_points_;
  }
  passes_ = follows_pass ? 1 : 0;
  to_move_ = other(to_move_);
  winner_.reset();
  foul_ = Foul::none;
}

}  // namespace plywise::gomoku
