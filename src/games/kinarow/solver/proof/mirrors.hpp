// The rotations and reflections of a board, numbered as certificates number them.
#pragma once

#include <array>
#include <vector>

#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

/// Bit 0 of a symmetry flips left and right, bit 1 top and bottom, and bit 2 then swaps rows with
/// columns, which only a square board allows.
class Mirrors {
 public:
  struct Image {
    Stones stones;
    std::uint8_t symmetry;
  };

  explicit Mirrors(const Geometry& geometry);

  /// The same one of a board's images, whichever of them is given.
  [[nodiscard]] Image least(Stones stones) const;

  [[nodiscard]] Mask image(Mask cells, std::uint8_t symmetry) const;
  [[nodiscard]] Mask original(Mask cells, std::uint8_t symmetry) const {
    constexpr std::array<std::uint8_t, 8> inverses{0, 1, 2, 3, 4, 6, 5, 7};
    return image(cells, inverses[symmetry]);
  }

 private:
  using Images = std::array<Mask, 8>;

  std::uint8_t count_;
  std::vector<std::array<Images, 256>> by_byte_;
};

}  // namespace plywise::kinarow
