// The rules of Gomoku and Renju.
#pragma once

#include <vector>

#include "core/playable.hpp"
#include "games/gomoku/rules/renju.hpp"

namespace plywise::gomoku {

enum class Rule : std::uint8_t { freestyle, standard, renju };

/// As a move. It is no point of any board.
constexpr Point pass = 1;

struct Variant {
  Rule rule = Rule::freestyle;
  int width = 15;
  int height = 15;

  /// Whether a line of more than five fails to win.
  [[nodiscard]] bool needs_exactly_five(Side side) const {
    return rule == Rule::standard || has_fouls(side);
  }
  [[nodiscard]] bool has_fouls(Side side) const {
    return rule == Rule::renju && side == Side::first;
  }

  /// Row by row from the top left.
  [[nodiscard]] std::vector<Point> points() const;
};

/// 1 flips left and right, 2 top and bottom, and 4 then swaps rows with columns.
Point image_of(const Variant& variant, Point point, int symmetry);
/// Those that leave every stone where it is, besides 0.
std::vector<int> symmetries_of(const Variant& variant, const Grid& grid);

class Position {
 public:
  using Move = Point;

  explicit Position(const Variant& variant, Side to_move = Side::first);

  /// Adds a stone without a turn.
  void set_up(Point point, Side side);
  /// Sees whether those stones have won. Throws InputError if both sides have.
  void finish_set_up();

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Side to_move() const { return to_move_; }
  [[nodiscard]] int empty_points() const { return empty_points_; }

  /// How many of the last moves were passes.
  [[nodiscard]] int passes() const { return passes_; }
  /// Renju allows it once three stones are down.
  [[nodiscard]] bool can_pass() const;

  /// A game is also over, and drawn, after two passes, or when every empty point is forbidden to
  /// the side to move.
  [[nodiscard]] bool is_over() const;
  [[nodiscard]] std::optional<Side> winner() const { return winner_; }
  /// The foul that lost the game, if one did.
  [[nodiscard]] Foul foul() const { return foul_; }
  /// The stones of every winning line.
  [[nodiscard]] std::vector<Point> winning_stones() const;

  [[nodiscard]] std::vector<Point> legal_moves() const { return moves(false); }
  [[nodiscard]] std::vector<Point> forbidden_moves() const { return moves(true); }

  /// Takes any empty point. A forbidden one loses the game.
  void play(Point point);
  void play_pass();
  /// Takes back the last move, which was `point` or a pass.
  void undo(Point point, bool follows_pass = false);

 private:
  [[nodiscard]] bool makes_five(Point point, Side side) const;
  [[nodiscard]] Foul foul_of_move(Point point) const;
  [[nodiscard]] std::vector<Point> moves(bool forbidden) const;

  Variant variant_;
  Grid grid_;
  Side to_move_;
  int empty_points_;
  int passes_ = 0;
  std::optional<Side> winner_;
  Foul foul_ = Foul::none;
};

static_assert(Playable<Position>);

}  // namespace plywise::gomoku
