// The fixed facts of one board: its cells, its winning lines and its symmetries.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "games/board_reader.hpp"
#include "games/kinarow/rules/cells.hpp"

namespace plywise::kinarow {

/// No board of 64 cells has more lines than two in a row on 8x8.
constexpr std::size_t most_lines = 210;

/// Where each cell goes.
using Permutation = std::array<std::uint8_t, most_cells>;

Mask permuted(Mask mask, const Permutation& permutation);

class Geometry {
 public:
  /// Throws InputError if the board is too large or no line fits on it.
  Geometry(std::size_t width, std::size_t height, std::size_t line_length);

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t height() const { return height_; }
  [[nodiscard]] std::size_t line_length() const { return line_length_; }
  [[nodiscard]] std::size_t cells() const { return width_ * height_; }
  [[nodiscard]] Mask all() const { return all_; }

  /// `tictactoe` or `mnk:W,H,K`.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] BoardSize size() const { return {name(), width(), height()}; }

  /// Every run of exactly line_length() cells. A longer run holds several, so it wins too.
  [[nodiscard]] const std::vector<Mask>& lines() const { return lines_; }

  /// Whether `stones` fill a line that passes through `cell`.
  [[nodiscard]] bool fills_line(Mask stones, Cell cell) const;

  /// The distinct rotations and reflections, the identity first.
  [[nodiscard]] const std::vector<Permutation>& symmetries() const { return symmetries_; }

  /// The symmetries, and the further shuffles that map lines to lines. Where a line spans a 4x4
  /// or 5x5 board there are 32 in all: one turns the board inside out.
  [[nodiscard]] std::vector<Permutation> automorphisms() const;

 private:
  void add_lines(int step_x, int step_y);
  void add_symmetries();

  std::size_t width_;
  std::size_t height_;
  std::size_t line_length_;
  Mask all_ = 0;
  std::vector<Mask> lines_;
  std::vector<std::vector<Mask>> lines_through_;
  std::vector<Permutation> symmetries_;
};

}  // namespace plywise::kinarow
