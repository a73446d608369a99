// What still matters in a position: the lines that someone can yet fill.
#pragma once

#include <array>

#include "core/fixed_list.hpp"
#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

/// The lines of one side that hold no enemy stone and lack no more stones than it has moves left.
struct LiveLines {
  LiveLines(const Geometry& geometry, Mask own, Mask enemy, int moves_left) {
    if (moves_left == 0) return;
    for (const Mask line : geometry.lines()) {
      const bool open = (line & enemy) == 0;
      const bool in_reach = size_of(line & ~own) <= moves_left;
      lines.push_back_if(open && in_reach, line);
    }
    for (const Mask line : lines) {
      const Mask missing = line & ~own;
      cover |= line;
      threats |= has_several(missing) ? 0 : missing;
    }
  }

  FixedList<Mask, most_lines + 1> lines;
  Mask cover = 0;    // the cells of all the lines
  Mask threats = 0;  // the cells that fill a line at once
};

/// Both sides' live lines, in a game that is cut off after `plies`.
struct Outlook {
  Outlook(const Geometry& geometry, Stones stones, int plies)
      : Outlook(geometry, stones, (plies + 1) / 2, plies / 2) {}

  Outlook(const Geometry& geometry, Stones stones, int mover_moves, int enemy_moves)
      : empty(geometry.all() & ~stones.taken()),
        mover(geometry, stones.mover, stones.enemy, mover_moves),
        enemy(geometry, stones.enemy, stones.mover, enemy_moves) {}

  Mask empty;
  LiveLines mover;
  LiveLines enemy;
};

/// Cell A *dominates* cell B if every live line through B also passes through A. Taking A is then
/// at least as good as taking B: play on as after B with the two swapped, and any line that the
/// swap changes holds both, so whoever gets the second cell spoils it or fills it just the same.
/// Cells that dominate each other are interchangeable. So are the cells on no live line.
class Dominance {
 public:
  explicit Dominance(const Outlook& outlook) : empty_(outlook.empty) {
    for (const Cell cell : Cells(empty_)) dominators_[cell] = empty_;
    for (const LiveLines* side : {&outlook.mover, &outlook.enemy}) {
      for (const Mask line : side->lines) {
        for (const Cell cell : Cells(line & empty_)) dominators_[cell] &= line;
      }
    }
  }

  /// The cells interchangeable with `cell`, itself included.
  [[nodiscard]] Mask twins(Cell cell) const {
    Mask twins = bit(cell);
    for (const Cell rival : Cells(dominators_[cell] & ~twins)) {
      if (has(dominators_[rival], cell)) twins |= bit(rival);
    }
    return twins;
  }

  /// The cells that nothing outranks, and of interchangeable ones the lowest.
  [[nodiscard]] Mask undominated(Mask among) const {
    Mask kept = 0;
    for (const Cell cell : Cells(among)) {
      const Mask rivals = dominators_[cell];
      if (lowest(rivals) == cell && twins(cell) == rivals) kept |= bit(cell);
    }
    return kept;
  }

 private:
  Mask empty_;
  std::array<Mask, most_cells> dominators_;  // set for empty cells only
};

}  // namespace plywise::kinarow
