// Reads a board as people write it. docs/positions.md lists the forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/kinarow/rules/coding.hpp"
#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

constexpr std::size_t longest_board_text = 65536;

/// One string for each cell: `x`, `o` or `.` on a board of marks, and otherwise the number as
/// written. Throws InputError for text that is no board of this size or could mean two.
std::vector<std::string> read_cells(const Geometry& geometry, std::string_view text);

/// Throws InputError with the cause.
Position read_position(const Geometry& geometry, std::string_view text,
                       const std::optional<Coding>& coding = {}, std::optional<Side> to_move = {});

}  // namespace plywise::kinarow
