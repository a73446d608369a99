// How one side's pieces stand to the others. Only the network sees these features, which follow
// those of features.hpp. They are the same in a mirror.
#pragma once

#include <numeric>

#include "games/xiangqi/engine/features.hpp"

namespace plywise::xiangqi {

/// Within a group, a feature's number has these digits, the most significant first. The trainer
/// lets features that begin with the same digits learn together. Weights are stored by these
/// numbers.
using Digits = std::array<int, 5>;

enum class Relation : std::uint8_t {
  line,
  attack,
  neighbour,
  prospect,
  siege,
  balance,
  partner,
  support,
  soldier_nearby,
  soldier,
  screens,
  soldier_balance,
  guards,
  access,
  horse,
  chariot_route,
  cornering,
  check,
};

/// A major piece is a horse, a chariot or a cannon. A move is safe if the enemy does not bear on
/// its end, and sound if the piece would not be lost there.
constexpr std::array<Digits, 18> relation_digits{{
    // A chariot, a cannon or the general; whether it looks ahead, back or aside; what it hits; the
    // other of the first two pieces that way; and whether the enemy bears on what it hits.
    {3, 3, 13, 13, 2},
    // An attacked piece, its cheapest attacker, whether it is guarded, and its rank and file.
    {6, 4, 2, 10, 5},
    // A horse, chariot or cannon; one of the enemy's nearby; and the files and ranks between them.
    {3, 3, 4, 7, 1},
    // A horse, chariot or cannon; whether it is attacked; how many safe moves it has; and whether
    // one makes a threat, and one a check.
    {3, 3, 4, 2, 2},
    // A general bucket: a piece across the river, where the enemy's general has gone, and the
    // piece's rank and file.
    {4, 5, 5, 9, 1},
    // Each side's horses, chariots and cannons.
    {27, 27, 1, 1, 1},
    // Two of its own major pieces that are near, and the files and ranks between them.
    {3, 3, 4, 7, 1},
    // An attacked piece, its cheapest attacker, its guards, the cheapest of them, and whether it is
    // attacked twice.
    {6, 4, 3, 3, 2},
    // A major piece; how far ahead an enemy soldier is on its file, and on one beside; and half its
    // rank.
    {3, 4, 5, 5, 1},
    // A soldier: whether it can step soundly, and forward; whether that would attack a major piece;
    // whether an enemy soldier is ahead, and near; and its rank and file.
    {3, 2, 3, 7, 5},
    // A cannon in line with the enemy's general or a chariot; whether on a file; each side's pieces
    // between them; and whether another could go there.
    {2, 2, 3, 3, 2},
    // Each side's soldiers, and its own major pieces.
    {6, 6, 7, 1, 1},
    // The enemy's advisors and elephants; its own chariots and cannons; its horses and soldiers.
    {3, 3, 3, 3, 5},
    // A chariot or a cannon; whether it can go soundly to the file of the enemy's general, to its
    // rank, and to a post; and a third of its own rank.
    {2, 2, 2, 2, 4},
    // A horse's sound moves ahead and back; how many moves are blocked; whether one is on the way
    // to a check; and half its rank.
    {3, 3, 3, 2, 5},
    // What a chariot could reach after a safe move: loose pieces, a check, its own palace, and how
    // many safe points.
    {3, 2, 2, 5, 1},
    // Which ways the enemy's general can step; whether a chariot, a cannon and a horse can check,
    // and soundly; and whether its own general bears on that palace.
    {4, 3, 3, 3, 2},
    // A check from which the general cannot step aside: how near it is to a mate, the kind of
    // piece, and whether it is along the file.
    {4, 4, 2, 1, 1},
}};

constexpr std::size_t first_feature_of(std::size_t group) {
  std::size_t first = feature_count;
  for (const Digits& digits : std::span(relation_digits).first(group))
    first += std::accumulate(digits.begin(), digits.end(), std::size_t{1}, std::multiplies());
  return first;
}

constexpr std::size_t network_feature_count = first_feature_of(relation_digits.size());

template <Relation Group>
Feature numbered(int a, int b = 0, int c = 0, int d = 0, int e = 0) {
  constexpr Digits digits = relation_digits[static_cast<std::size_t>(Group)];
  constexpr auto first = static_cast<int>(first_feature_of(static_cast<std::size_t>(Group)));
  return static_cast<Feature>(
      first + (((a * digits[1] + b) * digits[2] + c) * digits[3] + d) * digits[4] + e);
}

/// Calls `visit` with each of the side's major pieces, after its kind as a constant.
template <class Visit>
void for_each_major(const Board& board, Side side, Visit visit) {
  const auto visit_all = [&](auto kind) {
    for_each_bit(board.pieces(side, kind), [&](Piece piece) { visit(kind, piece); });
  };
  visit_all(std::integral_constant<Kind, Kind::horse>());
  visit_all(std::integral_constant<Kind, Kind::chariot>());
  visit_all(std::integral_constant<Kind, Kind::cannon>());
}

inline int ranks_up(Side side, Square square) {
  return static_cast<int>(own_rank(side, square));
}

inline int files_out(Square square) {
  return std::abs(static_cast<int>(file_of(square)) - 4);
}

inline int count_up_to(int most, Squares squares) {
  return std::min(squares.size(), most);
}

/// Room for all of a side's features.
using FeatureRoom = std::array<Feature, 256>;

/// Returns the end of what it wrote.
Feature* write_relations(const Board& board, const Attacks& attacks, Side side, Feature* next);

}  // namespace plywise::xiangqi
