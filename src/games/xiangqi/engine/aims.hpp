// From where a piece could attack some others.
#pragma once

#include "games/xiangqi/engine/attacks.hpp"

namespace plywise::xiangqi {

/// For each kind that can cross the river. A horse's leg is not heeded.
class Aims {
 public:
  /// At the enemy's horses, chariots and cannons that could then be taken at a gain.
  static Aims at_majors(const Board& board, Side enemy, const SideAttacks& guards) {
    Aims aims;
    for_each_bit(board.pieces() & pieces_of(enemy) & major_pieces, [&](Piece piece) {
      const Square target = board.where(piece);
      const bool is_loose = !guards.by_any.has(target);
      if (is_loose) aims.add_for_chariots(board, target);
      if (is_loose || kind_of(piece) == Kind::chariot) aims.add_for_minors(board, target);
      aims.from_[place_of(Kind::soldier)] |= step_set(Kind::soldier, enemy, target);
    });
    return aims;
  }

  /// For horses, chariots and cannons.
  void add(const Board& board, Square target) {
    add_for_chariots(board, target);
    add_for_minors(board, target);
  }

  Squares operator[](Kind kind) const {
    return kind < Kind::horse ? Squares() : from_[place_of(kind)];
  }

 private:
  static std::size_t place_of(Kind kind) { return static_cast<std::size_t>(digit_of(kind)); }

  void add_for_chariots(const Board& board, Square target) {
    from_[place_of(Kind::chariot)] |= board.chariot_reach(target);
  }
  void add_for_minors(const Board& board, Square target) {
    from_[place_of(Kind::horse)] |= step_set(Kind::horse, Side::first, target);
    from_[place_of(Kind::cannon)] |= board.cannon_reach(target);
  }

  std::array<Squares, 4> from_{};
};

}  // namespace plywise::xiangqi
