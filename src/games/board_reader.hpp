// Reads a board of two kinds of stone as people write it. docs/positions.md lists the forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/coding.hpp"

namespace plywise {

constexpr std::size_t longest_board_text = 65536;

struct BoardSize {
  /// For messages.
  std::string game;
  std::size_t width;
  std::size_t height;

  [[nodiscard]] std::size_t cells() const { return width * height; }
};

/// One string for each cell: `x`, `o` or `.` on a board of marks, and otherwise the number as
/// written. Throws InputError for text that is no board of this size or could mean two.
std::vector<std::string> read_cells(const BoardSize& size, std::string_view text);

struct MarkedBoard {
  /// `x`, `o` or `.` for each cell.
  std::string marks;
  /// As it was stated, or as a coding by mover and other has it.
  std::optional<Side> to_move;
};

/// Throws InputError with the cause.
MarkedBoard read_marks(const BoardSize& size, std::string_view text,
                       const std::optional<Coding>& coding, std::optional<Side> to_move);

/// Throws InputError unless players who take turns could have placed so many stones.
Side side_to_move(int x_count, int o_count, std::optional<Side> stated);

constexpr char letter(Side side) {
  return side == Side::first ? 'X' : 'O';
}

}  // namespace plywise
