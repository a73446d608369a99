#include "games/connect4/rules/position.hpp"

namespace plywise::connect4 {

std::optional<Side> Position::at(Cell cell) const {
  if (cell.column < 0 || cell.column >= width_) return std::nullopt;
  const auto column = static_cast<Column>(cell.column);
  if (cell.row < 0 || cell.row >= heights_[column]) return std::nullopt;
  return (firsts_[column] >> cell.row & 1U) != 0 ? Side::first : Side::second;
}

SmallMoveSet Position::legal_moves() const {
  SmallMoveSet moves;
  for (Column column = 0; column < static_cast<Column>(width_) && !is_won_; ++column) {
    if (heights_[column] < height_) moves.push_back(column);
  }
  return moves;
}

void Position::drop(Column column, Side side) {
  const int row = heights_[column]++;
  if (side == Side::first) firsts_[column] |= 1U << row;
  ++stones_;
  is_won_ = is_won_ || is_in_four({static_cast<int>(column), row});
}

void Position::undo(Column column) {
  firsts_[column] &= ~(1U << --heights_[column]);
  --stones_;
  is_won_ = false;
  to_move_ = other(to_move_);
}

bool Position::is_in_four(Cell cell) const {
  const auto owner = at(cell);
  const auto run = [&](int right, int up) {
    int length = 0;
    while (at({cell.column + (length + 1) * right, cell.row + (length + 1) * up}) == owner)
      ++length;
    return length;
  };
  const auto has_four = [&](int right, int up) { return run(right, up) + run(-right, -up) >= 3; };
  return owner && (has_four(1, 0) || has_four(0, 1) || has_four(1, 1) || has_four(1, -1));
}

}  // namespace plywise::connect4
