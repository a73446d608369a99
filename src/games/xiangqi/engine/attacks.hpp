// The squares that each side's pieces bear on, whoever stands there. Pins are not heeded.
#pragma once

#include "games/xiangqi/rules/board.hpp"

namespace plywise::xiangqi {

/// Horses, chariots and cannons, in the order of their numbers.
constexpr std::size_t major_count = 6;
constexpr Pieces major_pieces = attacking_pieces & ~pieces_of(Kind::soldier);

constexpr Piece major_piece(Side side, std::size_t index) {
  return first_piece(side, Kind::horse) + static_cast<Piece>(index);
}

/// Numbers the kinds that can cross the river, from 0.
constexpr int digit_of(Kind kind) {
  return static_cast<int>(kind) - static_cast<int>(Kind::horse);
}

struct SideAttacks {
  std::array<Squares, major_count> by_major;
  /// Where those stand.
  Squares majors;
  Squares by_soldiers;
  /// Each of these holds the one before it.
  Squares by_light;  // and advisors and elephants
  Squares by_minor;  // and horses and cannons
  Squares by_any;
  /// Where two pieces or more bear. Light ones count as one.
  Squares by_two;
  /// Points of the enemy's palace that it bears on, and major pieces across the river.
  int siege = 0;
  /// Whether the enemy's general has no safe step.
  bool corners = false;

  [[nodiscard]] Squares by(Kind major) const {
    const auto first = 2 * static_cast<std::size_t>(digit_of(major));
    return by_major[first] | by_major[first + 1];
  }

  /// Where a piece of this kind would be attacked by a cheaper one.
  [[nodiscard]] Squares by_less_than(Kind kind) const {
    if (kind == Kind::chariot) return by_minor;
    return kind == Kind::horse || kind == Kind::cannon ? by_light : by_soldiers;
  }
};

class Attacks {
 public:
  void find(const Board& board);
  const SideAttacks& operator[](Side side) const { return sides_[index_of(side)]; }

 private:
  std::array<SideAttacks, 2> sides_{};
};

}  // namespace plywise::xiangqi
