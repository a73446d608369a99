// The names of games and moves, and the one way that plywise writes a board.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

/// Reads `tictactoe` or `mnk:W,H,K`. Gives nothing for the name of some other game, and throws
/// InputError for an `mnk` that is wrong.
std::optional<Geometry> read_geometry(std::string_view name);

/// Reads a cell number. Throws InputError unless it is a legal move.
Cell read_move(const Position& position, std::string_view text);

/// The cells row by row, as `xo.ooxx..`.
std::string write_board(const Position& position);

/// Throws InputError with the cause.
Position read_position(const Geometry& geometry, std::string_view text,
                       const std::optional<Coding>& coding = {}, std::optional<Side> to_move = {});

}  // namespace plywise::kinarow
