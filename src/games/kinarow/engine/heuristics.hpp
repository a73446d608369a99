// What the textbook players know about k in a row beyond its rules.
#pragma once

#include <optional>
#include <vector>

#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

/// The lines that `side` could still fill, less those that its opponent could.
int open_line_lead(const Position& position, Side side);

/// The moves that `rules` tries: a win if there is one; else a block; else all of them, the centre
/// first, and the edges next if just one corner is taken. None of this changes the minimax score.
std::vector<Cell> rule_moves(const Position& position);

/// The move that `shortcut` plays on 3x3 without searching, if it has one. It can lose the game.
std::optional<Cell> shortcut_move(const Position& position);

/// Every cell, in rising order or shuffled by `seed`.
std::vector<Cell> cell_order(const Geometry& geometry, std::optional<std::uint64_t> seed);

/// The empty cells of `order`.
std::vector<Cell> moves_in_order(const Position& position, std::vector<Cell> order);

}  // namespace plywise::kinarow
