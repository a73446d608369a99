// The rules of k in a row.
#pragma once

#include <optional>
#include <utility>

#include "core/playable.hpp"
#include "games/kinarow/rules/geometry.hpp"

namespace plywise::kinarow {

/// The stones of the side to move, and of the side that waits.
struct Stones {
  Mask mover;
  Mask enemy;

  [[nodiscard]] constexpr Mask taken() const { return mover | enemy; }
  [[nodiscard]] constexpr Stones after(Cell cell) const { return {enemy, mover | bit(cell)}; }

  friend bool operator==(const Stones&, const Stones&) = default;
};

/// Cheap to copy. The Geometry must outlive it.
class Position {
 public:
  using Move = Cell;

  explicit Position(const Geometry& geometry, Side starts = Side::first)
      : geometry_(&geometry), to_move_(starts) {}

  /// For stones that play is known to reach; checked_position() is for any others.
  Position(const Geometry& geometry, Stones stones, Side to_move);

  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
  [[nodiscard]] Stones stones() const { return stones_; }
  [[nodiscard]] Mask stones(Side side) const {
    return side == to_move_ ? stones_.mover : stones_.enemy;
  }
  [[nodiscard]] Mask empty() const { return geometry_->all() & ~stones_.taken(); }
  [[nodiscard]] Side to_move() const { return to_move_; }

  [[nodiscard]] bool is_over() const { return won_ || empty() == 0; }
  [[nodiscard]] std::optional<Side> winner() const {
    return won_ ? std::optional(other(to_move_)) : std::nullopt;
  }
  [[nodiscard]] Cells legal_moves() const { return Cells(won_ ? 0 : empty()); }

  /// The empty cells that would give `side` a line.
  [[nodiscard]] Mask winning_cells(Side side) const;

  /// The cells of every filled line.
  [[nodiscard]] Mask filled_lines() const;

  void play(Cell cell) {
    stones_ = stones_.after(cell);
    to_move_ = other(to_move_);
    won_ = geometry_->fills_line(stones_.enemy, cell);
  }

  /// Takes back the last move, which was `cell`.
  void undo(Cell cell) {
    stones_ = {stones_.enemy & ~bit(cell), stones_.mover};
    to_move_ = other(to_move_);
    won_ = false;
  }

 private:
  const Geometry* geometry_;
  Stones stones_{0, 0};
  Side to_move_;
  bool won_ = false;
};

static_assert(Playable<Position>);

/// The position with these stones, or an InputError that says why no game reaches it. Equal counts
/// mean X to move unless `to_move` says otherwise.
Position checked_position(const Geometry& geometry, Mask x, Mask o, std::optional<Side> to_move);

}  // namespace plywise::kinarow
