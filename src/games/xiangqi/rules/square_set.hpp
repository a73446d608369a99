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

/// A word for each side of the river, in one vector register.
class Squares {
 public:
  static constexpr Square half = square_count / 2;

  constexpr Squares() = default;
  constexpr Squares(std::uint64_t red, std::uint64_t black) : words_{red, black} {}

  /// Empty for `nowhere`.
  static Squares of(Square square);
  static Squares on_file(unsigned file, unsigned ranks);
  static Squares on_rank(unsigned rank, unsigned files);

  /// Those on the side's own half, from its lowest square.
  [[nodiscard]] std::uint64_t in_half_of(Side side) const { return words_[index_of(side)]; }
  [[nodiscard]] bool any() const { return (words_[0] | words_[1]) != 0; }
  [[nodiscard]] int size() const { return std::popcount(words_[0]) + std::popcount(words_[1]); }
  [[nodiscard]] bool has(Square square) const { return (*this & of(square)).any(); }
  [[nodiscard]] Squares without(Squares other) const { return Squares(words_ & ~other.words_); }

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_bit(in_half_of(Side::first), visit);
    for_each_bit(in_half_of(Side::second), [&](unsigned bit) { visit(bit + half); });
  }

  friend Squares operator&(Squares a, Squares b) { return Squares(a.words_ & b.words_); }
  friend constexpr Squares operator|(Squares a, Squares b) { return Squares(a.words_ | b.words_); }
  constexpr Squares& operator|=(Squares other) { return *this = *this | other; }
  Squares& operator^=(Squares other) { return *this = Squares(words_ ^ other.words_); }

 private:
  using Words = std::uint64_t __attribute__((vector_size(16)));

  constexpr explicit Squares(Words words) : words_(words) {}

  Words words_{0, 0};
};

struct SetTables {
  std::array<Squares, square_count + 1> singles;
  /// By a mask of ranks, or of files: all their squares.
  std::array<Squares, 1U << rank_count> ranks;
  std::array<Squares, 1U << file_count> files;
  std::array<Squares, rank_count> one_rank;
  std::array<Squares, file_count> one_file;
  /// Where a general, an advisor or a soldier steps. Empty from `nowhere`.
  std::array<std::array<std::array<Squares, square_count + 1>, 2>, kind_count> steps;
  /// Where a horse could be after two moves, were no leg blocked.
  std::array<Squares, square_count> two_leaps;
};
extern const SetTables set_tables;

/// By the square, and which of its neighbours are taken: west 1, south 2, east 4, north 8.
extern const std::array<std::array<Squares, 16>, square_count> horse_sets;

inline Squares Squares::of(Square square) {
  return set_tables.singles[square];
}

inline Squares Squares::on_file(unsigned file, unsigned ranks) {
  return set_tables.one_file[file] & set_tables.ranks[ranks];
}

inline Squares Squares::on_rank(unsigned rank, unsigned files) {
  return set_tables.one_rank[rank] & set_tables.files[files % set_tables.files.size()];
}

inline Squares whole_file(Square square) {
  return set_tables.one_file[file_of(square)];
}

inline Squares whole_rank(Square square) {
  return set_tables.one_rank[rank_of(square)];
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
  constexpr std::uint64_t three_ranks = 0b000'111'000'000'111'000'000'111'000;
  return side == Side::first ? Squares(three_ranks, 0) : Squares(0, three_ranks << 2 * file_count);
}

}  // namespace plywise::xiangqi
