// Exact keys that positions share when they differ only by symmetry or on dead lines.
#pragma once

#include <cstdint>
#include <vector>

#include "exact/memo.hpp"
#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

class KeyMaker {
 public:
  /// `permutations` are at most 32 automorphisms of the board.
  KeyMaker(const Geometry& geometry, const std::vector<Permutation>& permutations);

  [[nodiscard]] std::size_t key_words() const;

  /// The key of this very position. `tag` is below 512, and below 256 up to 27 cells.
  [[nodiscard]] exact::Key literal(Stones stones, unsigned tag) const;

  /// A key for the game that is left, given the cells that each side's live lines cover.
  ///
  /// It holds, for each side, the cells that side can still use: its own stones on its live lines,
  /// and the empty cells on anyone's. A line is live exactly if it lies within those, so they fix
  /// the rest of the game but for the number of plies, which the caller puts in `tag`.
  [[nodiscard]] exact::Key merged(Stones covers, Mask empty, unsigned tag) const {
    const Mask open = covers.taken() & empty;
    return literal(least_image({covers.mover | open, covers.enemy | open}), tag);
  }

  /// The same one of a board's images, whichever of them is given.
  [[nodiscard]] Stones least_image(Stones stones) const;

 private:
  std::size_t cells_;
  std::size_t images_;  // automorphisms, repeated up to 4, 8 or 32
  // The images of each value of each group of bits, so that a whole board's are a few ORs away.
  std::vector<std::int32_t> small_table_;  // up to 16 cells: both masks in one number
  std::vector<Mask> table_;
};

inline exact::Key KeyMaker::literal(Stones stones, unsigned tag) const {
  if (cells_ <= 27) return {{stones.mover << 35U | stones.enemy << 8U | tag, 0, 0}};
  if (cells_ <= 32) return {{tag, stones.mover << 32U | stones.enemy, 0}};
  return {{tag, stones.mover, stones.enemy}};
}

}  // namespace plywise::kinarow
