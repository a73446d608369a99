// What a Xiangqi position is worth, in hundredths of a soldier. The weights are set by hand.
#pragma once

#include "games/xiangqi/board.hpp"

namespace plywise::xiangqi {

/// For exchanges.
constexpr int worth_of(Piece piece) {
  return std::array{10'000, 200, 200, 520, 1150, 540, 110}[index_of(kind_of(piece))];
}

/// A worth with every piece on the board, and with only soldiers and guards.
struct Worth {
  int early = 0;
  int late = 0;

  constexpr Worth& operator+=(Worth other) {
    return *this = {early + other.early, late + other.late};
  }
  constexpr Worth& operator-=(Worth other) {
    return *this = {early - other.early, late - other.late};
  }
};

/// Of the piece and its square together, for Red.
Worth worth_on(Piece piece, Square square);

/// The sum of that over the board. A search keeps it move by move.
Worth placement_worth(const Board& board);

/// How much is aimed at the side's general: 4 for a chariot across the river, and so on.
int danger_to(const Board& board, Side side);

/// For the side to move.
int evaluate(const Board& board, Worth placement);

/// Whether the move gains at least `least`, if both sides go on capturing on its square while it
/// pays.
bool exchange_gains(Board& board, Move move, int least);

}  // namespace plywise::xiangqi
