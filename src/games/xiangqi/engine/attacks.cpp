#include "games/xiangqi/engine/attacks.hpp"

namespace plywise::xiangqi {
namespace {

/// Of both elephants at once. A step that wraps round the board's edge ends on no point of theirs.
template <Side Own>
Squares elephant_reach(const Board& board) {
  constexpr Square first = Own == Side::first ? 0 : Squares::half;
  constexpr std::uint64_t points = [] {
    std::uint64_t bits = 0;
    for (Square bit = 0; bit < Squares::half; ++bit)
      bits |= std::uint64_t{can_stand(Kind::elephant, Own, first + bit)} << bit;
    return bits;
  }();
  const Piece piece = first_piece(Own, Kind::elephant);
  const std::uint64_t from =
      (Squares::of(board.where(piece)) | Squares::of(board.where(piece + 1))).in_half_of(Own);
  const std::uint64_t eyes = ~board.taken().in_half_of(Own);
  std::uint64_t to = 0;
  for (const unsigned step : {file_count - 1, file_count + 1})
    to |= (from << step & eyes) << step | (from >> step & eyes) >> step;
  return Own == Side::first ? Squares{to & points, 0} : Squares{0, to & points};
}

template <Side Own>
void find_attacks(const Board& board, SideAttacks& found) {
  const auto steps = [&](Kind kind, Piece number) {
    return step_set(kind, Own, board.where(first_piece(Own, kind) + number));
  };
  Squares reached;
  for (Piece number = 0; number < 5; ++number) reached |= steps(Kind::soldier, number);
  found.by_soldiers = reached;

  reached |= steps(Kind::advisor, 0) | steps(Kind::advisor, 1);
  reached |= elephant_reach<Own>(board);
  found.by_light = reached;

  Squares majors;
  for (std::size_t pair = 0; pair < 2; ++pair) {
    const Square horse = board.where(major_piece(Own, pair));
    const Square chariot = board.where(major_piece(Own, 2 + pair));
    const Square cannon = board.where(major_piece(Own, 4 + pair));
    majors |= Squares::of(horse) | Squares::of(chariot) | Squares::of(cannon);
    found.by_major[pair] = horse == nowhere ? Squares() : board.horse_reach(horse);
    found.by_major[2 + pair] = chariot == nowhere ? Squares() : board.chariot_reach(chariot);
    found.by_major[4 + pair] = cannon == nowhere ? Squares() : board.cannon_reach(cannon);
  }
  found.majors = majors;
  found.by_minor = reached | found.by(Kind::horse) | found.by(Kind::cannon);
  found.by_two = reached & steps(Kind::general, 0);
  reached |= steps(Kind::general, 0);
  for (const Squares more : found.by_major) {
    found.by_two |= reached & more;
    reached |= more;
  }
  found.by_any = reached;
  found.siege = std::popcount((found.by_any & palace_of(other(Own))).in_half_of(other(Own))) +
                std::popcount(majors.in_half_of(other(Own)));
  const Squares exits = step_set(Kind::general, other(Own), board.general(other(Own)));
  found.corners = !exits.without(board.held(other(Own)) | found.by_any).any();
}

}  // namespace

void Attacks::find(const Board& board) {
  find_attacks<Side::first>(board, sides_[0]);
  find_attacks<Side::second>(board, sides_[1]);
}

}  // namespace plywise::xiangqi
