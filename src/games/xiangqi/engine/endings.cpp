#include "games/xiangqi/engine/endings.hpp"

namespace plywise::xiangqi {

int winning_chances(const Board& board, Side side) {
  const Pieces attackers = board.pieces() & pieces_of(side) & attacking_pieces;
  if (std::popcount(attackers) > 2) return 16;
  if (attackers == 0) return 0;
  const Side enemy = other(side);
  const int advisors = board.count(enemy, Kind::advisor);
  const int elephants = board.count(enemy, Kind::elephant);
  const int guards = advisors + elephants;
  const int chariots = board.count(enemy, Kind::chariot);
  const int minors = board.count(enemy, Kind::horse) + board.count(enemy, Kind::cannon);
  if (std::popcount(attackers) == 2) {
    const int own_chariots = board.count(side, Kind::chariot);
    const bool has_soldier = board.pieces(side, Kind::soldier) != 0;
    if (chariots > own_chariots ||
        (chariots == own_chariots && guards == 4 && (has_soldier || chariots + minors > 1)))
      return 4;
    return chariots == own_chariots && chariots + minors > 0 && guards >= 3 ? 9 : 16;
  }
  bool can_win = chariots + minors == 0;
  switch (kind_of(static_cast<Piece>(std::countr_zero(attackers)))) {
    case Kind::chariot:
      can_win = chariots == 0 && guards + 2 * minors < 4;
      break;
    case Kind::horse:
      can_win = can_win && elephants == 0 && advisors < 2;
      break;
    case Kind::cannon:
      can_win =
          can_win && board.pieces(side, Kind::advisor) != 0 && (elephants == 0 || guards == 1);
      break;
    default:
      can_win = can_win && guards == 0;
  }
  return can_win ? 16 : 1;
}

}  // namespace plywise::xiangqi
