#include "games/xiangqi/rules/description.hpp"

#include <cstdlib>

namespace plywise::xiangqi {

Description::Description(const Board& board, Move move) : kind(kind_of(board.at(from_of(move)))) {
  const Side side = board.to_move();
  const auto own_file = [&](Square square) {
    return static_cast<int>(side == Side::first ? file_count - file_of(square)
                                                : file_of(square) + 1);
  };
  const auto rank = [&](Square square) { return static_cast<int>(own_rank(side, square)); };
  file = own_file(from_of(move));
  const int rise = rank(to_of(move)) - rank(from_of(move));
  action = "-=+"[(rise > 0 ? 2 : 1) - (rise < 0 ? 1 : 0)];
  amount = own_file(to_of(move)) == file ? std::abs(rise) : own_file(to_of(move));

  std::array<int, file_count + 1> counts{};
  for_each_bit(board.pieces(side, kind), [&](Piece piece) {
    const Square square = board.where(piece);
    ++counts[static_cast<std::size_t>(own_file(square))];
    place += own_file(square) == file && rank(square) >= rank(from_of(move)) ? 1 : 0;
  });
  for (int each = 1; each <= 9; ++each) {
    const int count = counts[static_cast<std::size_t>(each)];
    if (each == file) {
      stacked = count;
      all_place = all_stacked + place;
    }
    all_stacked += count > 1 ? count : 0;
  }
}

}  // namespace plywise::xiangqi
