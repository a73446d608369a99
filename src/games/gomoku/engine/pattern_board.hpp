// A board that keeps both sides' patterns at every empty point, move by move.
#pragma once

#include <bit>

#include "core/fixed_list.hpp"
#include "core/random.hpp"
#include "games/gomoku/engine/patterns.hpp"

namespace plywise::gomoku {

/// A set of points. Bit n of item r is the point `r * stride + n`.
using Rows = std::array<std::uint32_t, stride>;

using Points = FixedList<Point, std::size_t{largest_side} * largest_side>;

class PatternBoard {
 public:
  explicit PatternBoard(const Position& position);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Side mover() const { return mover_; }
  [[nodiscard]] Side enemy() const { return other(mover_); }
  [[nodiscard]] int empty_points() const { return empty_points_; }
  /// Whether the last move made five.
  [[nodiscard]] bool is_won() const { return is_won_; }

  /// The Zobrist key.
  [[nodiscard]] std::uint64_t key() const { return key_; }
  [[nodiscard]] std::uint64_t key_after(Point point) const {
    return key_ ^ zobrist_key(point, mover_) ^ turn_key;
  }

  [[nodiscard]] bool is_empty(Point point) const { return grid_[point] == Stone::none; }
  /// For the side to move, on an empty point.
  [[nodiscard]] bool is_legal(Point point) const {
    const Legality legality = table(mover_).legality(pattern(mover_, point));
    return legality == Legality::legal ||
           (legality == Legality::doubtful && foul_at(grid_, point) == Foul::none);
  }
  [[nodiscard]] std::optional<Point> any_legal_move() const;
  /// On a nearly full board Black may be left with only forbidden points, which saves it: a draw.
  [[nodiscard]] bool may_run_out_of_moves(Side side) const {
    return empty_points_ < 40 && variant_.has_fouls(side);
  }

  [[nodiscard]] Pattern pattern(Side side, Point point) const {
    return patterns_[index(side)][point];
  }
  [[nodiscard]] Threat threat(Side side, Point point) const {
    return threat_of(pattern(side, point));
  }
  /// The side's four shapes at an empty point, with four bits for each direction.
  [[nodiscard]] std::uint16_t shapes(Side side, Point point) const {
    return static_cast<std::uint16_t>(shapes_[point] >> (16 * index(side)));
  }
  [[nodiscard]] std::uint32_t both_shapes(Point point) const { return shapes_[point]; }
  [[nodiscard]] int total(Side side, Total which) const {
    return static_cast<std::int16_t>(tallies_[index(side)][which]);
  }
  [[nodiscard]] int prior(Point point) const {
    return table(mover_).prior(pattern(mover_, point)).attack +
           table(enemy()).prior(pattern(enemy(), point)).defence;
  }

  /// Adds the points where `side` has at least this threat. With `in_line_with`, only those that
  /// could share a five with that point.
  void find(Side side, Threat least, Points& found) const;
  void find(Side side, Threat least, Point in_line_with, Points& found) const;
  /// The first such point. There must be one.
  [[nodiscard]] Point first(Side side, Threat least) const;

  /// Adds the points whose shapes are not as in `seen`, and brings that up to date.
  void find_changes(PointMap<std::uint32_t>& seen, Points& found) const;

  /// The empty points within two of a stone, or three along a line; or the centre.
  [[nodiscard]] Rows near_points() const;
  [[nodiscard]] const Rows& empty_rows() const { return empty_; }

  /// Whether a stone of the mover's at `block` leaves the enemy no open four at `threatened`.
  [[nodiscard]] bool stops(Point block, Point threatened) const;

  void play(Point point);
  /// Takes back the last move, which was `point`.
  void undo(Point point);
  /// A second pass takes it back.
  void pass() {
    mover_ = enemy();
    key_ ^= turn_key;
  }

 private:
  static constexpr std::uint64_t turn_key = 0x6A09'E667'F3BC'C909;

  struct Change {
    Point point;
    std::uint32_t shapes;
    std::array<Pattern, 2> patterns;
  };
  /// What a move overwrote.
  struct Step {
    std::array<Tally, 2> tallies;
    std::size_t count;
    std::array<Change, 41> changes;
  };

  static std::size_t index(Side side) { return static_cast<std::size_t>(side); }
  static std::uint64_t zobrist_key(Point point, Side side) {
    return mixed(2 * static_cast<std::uint64_t>(point) + index(side));
  }

  [[nodiscard]] const PatternTable& table(Side side) const { return *tables_[index(side)]; }
  [[nodiscard]] std::uint32_t row_with(Side side, Threat least, int row) const;
  [[nodiscard]] std::uint8_t shapes_in(std::uint64_t line, int place) const;
  void toggle(Point point, Stone stone);
  template <int Reach>
  void update_around(Point point, Step& step);

  Variant variant_;
  const ShapeTable* shape_table_;
  std::array<const PatternTable*, 2> tables_;

  Grid grid_;
  Rows empty_{};
  Rows on_board_{};
  std::array<std::array<std::uint64_t, 2 * std::size_t{stride}>, 4> lines_{};  // by direction
  PointMap<std::uint32_t> shapes_;  // Black's four in the low half, White's in the high
  std::array<PointMap<Pattern>, 2> patterns_;
  std::array<Tally, 2> tallies_{};
  std::uint64_t key_ = 0;
  Side mover_;
  int empty_points_;
  bool is_won_ = false;
  std::vector<Step> steps_;  // by the empty points left after the move
};

/// Calls `visit` with each point of one row of a set.
template <class Visit>
void for_each_in_row(std::uint32_t bits, int row, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(row * stride + std::countr_zero(bits));
}

}  // namespace plywise::gomoku
