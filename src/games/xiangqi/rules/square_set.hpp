// Sets of squares, as bits.
#pragma once

#include <bit>

#include "games/xiangqi/rules/squares.hpp"

namespace plywise::xiangqi {

/// Calls `visit` with the number of each set bit.
template <class Bits, class Visit>
void for_each_bit(Bits bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
}

/// A word for each side of the river.
struct Squares {
  static constexpr Square half = square_count / 2;

  std::uint64_t red = 0;
  std::uint64_t black = 0;

  /// Empty for `nowhere`.
  static Squares of(Square square);

  static constexpr Squares on_file(unsigned file, unsigned ranks) {
    // The product has a copy of the five bits in every byte, so bit n is also at 9n.
    const auto spread = [](std::uint64_t five) { return five * 0x01'0101'0101U & 0x10'0804'0201U; };
    return {spread(ranks & 31U) << file, spread(ranks >> 5U & 31U) << file};
  }
  static constexpr Squares on_rank(unsigned rank, unsigned files) {
    const std::uint64_t is_red = rank < 5 ? ~std::uint64_t{0} : 0;
    const std::uint64_t bits = std::uint64_t{files & 0x1FFU} << (rank < 5 ? rank : rank - 5) * 9;
    return {bits & is_red, bits & ~is_red};
  }

  [[nodiscard]] constexpr bool any() const { return (red | black) != 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(red) + std::popcount(black); }
  [[nodiscard]] bool has(Square square) const { return (*this & of(square)).any(); }
  [[nodiscard]] constexpr Squares without(Squares other) const {
    return {red & ~other.red, black & ~other.black};
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_bit(red, visit);
    for_each_bit(black, [&](unsigned bit) { visit(bit + half); });
  }

  friend constexpr Squares operator&(Squares a, Squares b) {
    return {a.red & b.red, a.black & b.black};
  }
  friend constexpr Squares operator|(Squares a, Squares b) {
    return {a.red | b.red, a.black | b.black};
  }
  constexpr Squares& operator|=(Squares other) { return *this = *this | other; }
  constexpr Squares& operator^=(Squares other) {
    return *this = {red ^ other.red, black ^ other.black};
  }
  friend constexpr bool operator==(Squares, Squares) = default;
};

struct SetTables {
  std::array<Squares, square_count + 1> singles;
  /// Where a general, an advisor or a soldier steps. Empty from `nowhere`.
  std::array<std::array<std::array<Squares, square_count + 1>, 2>, kind_count> steps;
};
extern const SetTables set_tables;

/// By the square, and which of its neighbours are taken: west 1, south 2, east 4, north 8.
extern const std::array<std::array<Squares, 16>, square_count> horse_sets;

inline Squares Squares::of(Square square) {
  return set_tables.singles[square];
}

/// Heeds no leg or eye.
inline Squares step_set(Kind kind, Side side, Square from) {
  return set_tables.steps[index_of(kind)][index_of(side)][from];
}

/// Of two squares on one file or rank.
inline Squares between(Square a, Square b) {
  const auto inside = [](unsigned x, unsigned y) {
    return (((1U << x) - 1) ^ ((1U << y) - 1)) & ~(1U << x | 1U << y);
  };
  return file_of(a) == file_of(b) ? Squares::on_file(file_of(a), inside(rank_of(a), rank_of(b)))
                                  : Squares::on_rank(rank_of(a), inside(file_of(a), file_of(b)));
}

constexpr Squares palace_of(Side side) {
  const unsigned ranks = side == Side::first ? 7U : 7U << 7U;
  return Squares::on_file(3, ranks) | Squares::on_file(4, ranks) | Squares::on_file(5, ranks);
}

}  // namespace plywise::xiangqi
