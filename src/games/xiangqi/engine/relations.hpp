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

enum class Relation : std::uint8_t { line, attack, neighbour, prospect, siege, balance };

constexpr std::array<Digits, 6> relation_digits{{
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
}};

constexpr std::size_t first_feature_of(std::size_t group) {
  std::size_t first = feature_count;
  for (const Digits& digits : std::span(relation_digits).first(group))
    first += std::accumulate(digits.begin(), digits.end(), std::size_t{1}, std::multiplies());
  return first;
}

constexpr std::size_t network_feature_count = first_feature_of(relation_digits.size());

/// Room for all of a side's features.
using FeatureRoom = std::array<Feature, 128>;

/// Returns the end of what it wrote.
Feature* write_relations(const Board& board, const Attacks& attacks, Side side, Feature* next);

}  // namespace plywise::xiangqi
