// Xiangqi moves as people write them.
#pragma once

#include <string>

#include "games/xiangqi/rules/position.hpp"

namespace plywise::xiangqi {

/// `h2e2`, `H2-E2`, `C2=5`, `Che2`, `炮二平五` and `炮二平五` with traditional characters.
enum class Notation : std::uint8_t { coordinates, iccs, wxf, algebraic, chinese, traditional };

/// By those names. Throws InputError.
Notation read_notation(std::string_view name);

/// In any notation. Throws InputError unless it names exactly one legal move.
Move read_move(const Position& position, std::string_view text);

/// Whether it has the shape of a move in some notation, or nearly.
bool looks_like_move(std::string_view word);

/// `h2e2`
std::string coordinates_of(Move move);
/// The move must be legal.
std::string write_move(const Position& position, Move move, Notation notation);

std::string_view character_of(Piece piece, bool is_traditional);

/// Parts Chinese moves that are written together, and drops move numbers.
std::vector<std::string_view> split_moves(std::string_view text);

}  // namespace plywise::xiangqi
