// What the evaluation sees of one side. Weights are stored by these numbers, so a change to them
// needs a new version of the weights' format.
#pragma once

#include "games/xiangqi/engine/attacks.hpp"
#include "nn/network.hpp"

namespace plywise::xiangqi {

using nn::Feature;

/// The first features are a kind of piece on a square that it can reach, as its own side sees it.
constexpr std::size_t placement_count = 346;
constexpr std::size_t feature_count = 736;

extern const std::array<std::array<Feature, square_count>, no_piece> placements;

inline Feature placement_feature(Piece piece, Square square) {
  return placements[piece][square];
}

/// The rest tell of mobility, threats, material and the attack on the general. They are the same
/// in a mirror, and a side has exactly one of each group.
constexpr std::size_t activity_count = 2 * major_count + 12;

/// Returns the end of what it wrote.
Feature* write_activity(const Board& board, const Attacks& attacks, Side side, Feature* next);

}  // namespace plywise::xiangqi
