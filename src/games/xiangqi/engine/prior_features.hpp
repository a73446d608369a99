// What the network of priors sees of a position and of its quiet moves. Weights are stored by these
// numbers.
#pragma once

#include "core/fixed_list.hpp"
#include "games/xiangqi/engine/aims.hpp"
#include "games/xiangqi/engine/checks.hpp"
#include "games/xiangqi/engine/features.hpp"

namespace plywise::xiangqi {

/// Placements of the mover's pieces, of the enemy's, of the mover's that are attacked, and of the
/// piece that has just moved.
constexpr std::size_t prior_input_count = 4 * placement_count;
/// The kind of piece, its peril before and after, what it then attacks, and whether it moved last.
constexpr std::size_t tactic_count = kind_count * 3 * 3 * 4 * 2;

struct MoveFeatures {
  /// Placements.
  Feature departure;
  Feature arrival;
  Feature tactic;
};

using PriorInputs = FixedList<Feature, 3 * 16 + 1>;

/// The position must be as it was at the start whenever it is asked.
class PriorFeatures {
 public:
  PriorFeatures(const Position& position, const Attacks& attacks, const CheckTest& checks);

  [[nodiscard]] PriorInputs inputs() const;
  /// It is quickest when a piece's moves come together.
  MoveFeatures of(Move move);

 private:
  void take_up(Piece piece);
  /// 0 if the piece in hand is not attacked there, 1 if it is guarded, and 2 if it would be lost.
  [[nodiscard]] int peril_on(Square square) const {
    return (enemy_.by_any.has(square) ? 1 : 0) + (losing_.has(square) ? 1 : 0);
  }
  /// Where the piece stands that moved this many plies ago, or `nowhere`.
  [[nodiscard]] Square arrived(std::size_t plies) const;

  const Position& position_;
  const SideAttacks& own_;
  const SideAttacks& enemy_;
  const CheckTest& checks_;
  Aims at_majors_;
  Aims at_lights_;  // that have no guard

  Piece in_hand_ = no_piece;
  Squares losing_;
  /// Where it would attack a light piece or more, a major one or more, and the general.
  std::array<Squares, 3> aims_{};
  int first_tactic_ = 0;
};

inline MoveFeatures PriorFeatures::of(Move move) {
  const Piece piece = position_.board().at(from_of(move));
  if (piece != in_hand_) take_up(piece);
  const Square to = to_of(move);
  const int aim = int{aims_[0].has(to)} + int{aims_[1].has(to)} + int{aims_[2].has(to)};
  return {placement_feature(piece, from_of(move)), placement_feature(piece, to),
          static_cast<Feature>(first_tactic_ + 4 * peril_on(to) + aim)};
}

}  // namespace plywise::xiangqi
