#include "games/xiangqi/engine/attacks.hpp"

namespace plywise::xiangqi {
namespace {

template <Side Own>
void find_attacks(const Board& board, SideAttacks& found) {
  const auto steps = [&](Kind kind, Piece number) {
    return step_set(kind, Own, board.where(first_piece(Own, kind) + number));
  };
  Squares reached;
  for (Piece number = 0; number < 5; ++number) reached |= steps(Kind::soldier, number);
  found.by_soldiers = reached;

  reached |= steps(Kind::advisor, 0) | steps(Kind::advisor, 1);
  for_each_bit(board.pieces(Own, Kind::elephant), [&](Piece piece) {
    const Square from = board.where(piece);
    for (std::size_t index = 0; index < 4; ++index) {
      const auto [to, eye] = steps_of(Kind::elephant, Own, from).steps[index];
      reached |= Squares::of(board.at(eye) == no_piece && to != from ? to : nowhere);
    }
  });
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
  found.by_minor = reached | found.by(Kind::horse) | found.by(Kind::cannon);
  found.by_any = found.by_minor | found.by(Kind::chariot) | steps(Kind::general, 0);
  found.siege = (found.by_any & palace_of(other(Own))).size() +
                std::popcount(Own == Side::first ? majors.black : majors.red);
  const Squares exits = step_set(Kind::general, other(Own), board.general(other(Own)));
  found.corners = !exits.without(board.held(other(Own)) | found.by_any).any();
}

}  // namespace

void Attacks::find(const Board& board) {
  find_attacks<Side::first>(board, sides_[0]);
  find_attacks<Side::second>(board, sides_[1]);
}

}  // namespace plywise::xiangqi
