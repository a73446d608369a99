// Static exchange evaluation (SEE): what a move wins or loses if both sides go on capturing on its
// square while it pays.
#pragma once

#include "games/xiangqi/rules/board.hpp"

namespace plywise::xiangqi {

/// Rough, in hundredths of a soldier. 0 for `no_piece`.
inline int worth_of(Piece piece) {
  static constexpr auto worths = [] {
    constexpr std::array<std::int16_t, kind_count> by_kind{10'000, 200, 200, 530, 1150, 530, 120};
    std::array<std::int16_t, no_piece + 1> made{};
    for (Piece each = 0; each < no_piece; ++each) made[each] = by_kind[index_of(kind_of(each))];
    return made;
  }();
  return worths[piece];
}

/// Whether the move gains at least `least`. Pins are not heeded.
bool see_at_least(const Board& board, Move move, int least);

/// The same, or true if that holds once only legal captures count. It is slower, so it is for
/// checks: many mates are on a square whose guard is pinned.
bool legal_see_at_least(const Board& board, Move move, int least);

}  // namespace plywise::xiangqi
