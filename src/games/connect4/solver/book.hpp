// The opening book of the standard board, which train/connect4_book.py makes with the solver.
#pragma once

#include <optional>
#include <string_view>

#include "games/connect4/rules/position.hpp"

namespace plywise::connect4 {

/// The bytes of weights/connect4.weights, which hold it.
std::string_view shipped_weights();

/// For the side to move.
std::optional<int> book_score(const Position& position);

}  // namespace plywise::connect4
