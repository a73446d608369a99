#include "games/xiangqi/engine/prior_features.hpp"

namespace plywise::xiangqi {

PriorFeatures::PriorFeatures(const Position& position, const Attacks& attacks,
                             const CheckTest& checks)
    : position_(position),
      own_(attacks[position.to_move()]),
      enemy_(attacks[other(position.to_move())]),
      checks_(checks),
      at_majors_(Aims::at_majors(position.board(), other(position.to_move()), enemy_)) {
  const Board& board = position.board();
  const Pieces enemies = board.pieces() & pieces_of(other(board.to_move()));
  for_each_bit(enemies & ~major_pieces & ~pieces_of(Kind::general), [&](Piece piece) {
    if (!enemy_.by_any.has(board.where(piece))) at_lights_.add(board, board.where(piece));
  });
}

Square PriorFeatures::arrived(std::size_t plies) const {
  const auto& played = position_.plies();
  if (played.size() < plies) return nowhere;
  const Move move = played[played.size() - plies].move;
  return from_of(move) == to_of(move) ? nowhere : to_of(move);  // A pass goes nowhere.
}

void PriorFeatures::take_up(Piece piece) {
  const Board& board = position_.board();
  const Side side = board.to_move();
  // A piece does not guard the square that it goes to.
  Squares guarded = step_set(Kind::general, side, board.general(side)) |
                    (has_bit(major_pieces, piece) ? own_.by_light : Squares());
  for (std::size_t index = 0; index < major_count; ++index) {
    if (major_piece(side, index) != piece) guarded |= own_.by_major[index];
  }
  in_hand_ = piece;
  losing_ = enemy_.by_less_than(kind_of(piece)) | enemy_.by_any.without(guarded);
  const Squares checking = checks_.aimed(kind_of(piece));
  const Squares threatening = checking | at_majors_[kind_of(piece)];
  aims_ = {threatening | at_lights_[kind_of(piece)], threatening, checking};
  const Square from = board.where(piece);
  const int moved_last = arrived(2) == from ? 1 : 0;
  first_tactic_ = ((static_cast<int>(kind_of(piece)) * 2 + moved_last) * 3 + peril_on(from)) * 12;
}

PriorInputs PriorFeatures::inputs() const {
  const Board& board = position_.board();
  PriorInputs found;
  const auto add = [&](std::size_t group, Piece piece) {
    found.push_back(static_cast<Feature>(group * placement_count +
                                         placement_feature(piece, board.where(piece))));
  };
  for_each_bit(board.pieces(),
               [&](Piece piece) { add(side_of(piece) == board.to_move() ? 0 : 1, piece); });
  (board.held(board.to_move()) & enemy_.by_any).for_each([&](Square square) {
    add(2, board.at(square));
  });
  if (const Square square = arrived(1); square != nowhere) add(3, board.at(square));
  return found;
}

}  // namespace plywise::xiangqi
