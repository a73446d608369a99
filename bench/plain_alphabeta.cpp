// The yardstick for `plywise prove`: alpha-beta on one thread, with a hash table and symmetry. It
// takes a win at once, blocks a threat, and otherwise tries first the cells on most lines. It
// prints the result of the empty square board and its nodes.
//
//   plain_alphabeta SIDE K
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

using Mask = std::uint32_t;

/// The mover's stones in the high half and the enemy's in the low, under each symmetry.
using Images = std::array<std::uint64_t, 8>;

constexpr int largest_side = 5;
constexpr unsigned table_bits = 24;

class AlphaBeta {
 public:
  AlphaBeta(int side, int length)
      : cells_(static_cast<std::size_t>(side * side)), images_(cells_), order_(cells_) {
    std::vector<int> lines_through(cells_);
    for (int cell = 0; cell < side * side; ++cell) {
      const int x = cell % side;
      const int y = cell / side;
      for (std::size_t kind = 0; kind < 8; ++kind) {
        const int across = kind % 2 == 1 ? side - 1 - x : x;
        const int down = kind / 2 % 2 == 1 ? side - 1 - y : y;
        images_[static_cast<std::size_t>(cell)][kind] =
            std::uint64_t{1} << (kind < 4 ? down * side + across : across * side + down);
      }
      add_lines(cell, side, length, lines_through);
    }
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t cell) { return -lines_through[cell]; });
  }

  /// 1, 0 or -1 for the side to move.
  int value(const Images& board, int alpha, int beta) {
    ++nodes;
    const auto mover = static_cast<Mask>(board[0] >> 32U);
    const auto enemy = static_cast<Mask>(board[0]);
    const Mask empty = ((Mask{1} << cells_) - 1) & ~(mover | enemy);
    if (empty == 0) return 0;
    if (winning_cells(mover, empty) != 0) return 1;
    const Mask threats = winning_cells(enemy, empty);
    if (std::popcount(threats) > 1) return -1;

    const std::uint64_t key = std::ranges::min(board);
    Entry& slot = table_[(key * 0x9E37'79B9'7F4A'7C15) >> (64 - table_bits)];
    Entry entry = slot.key == key ? slot : Entry{key};
    if (entry.least >= beta || entry.least == entry.most) return entry.least;
    if (entry.most <= alpha) return entry.most;

    int best = -1;
    for (const std::size_t cell : order_) {
      if (((threats != 0 ? threats : empty) >> cell & 1U) == 0) continue;
      Images next = board;
      for (std::size_t kind = 0; kind < 8; ++kind)
        next[kind] = std::rotl(board[kind], 32) | images_[cell][kind];
      best = std::max(best, -value(next, -beta, -std::max(alpha, best)));
      if (best >= beta) break;
    }
    if (best > alpha) entry.least = best;
    if (best < beta) entry.most = best;
    slot = entry;
    return best;
  }

  std::uint64_t nodes = 0;

 private:
  struct Entry {
    std::uint64_t key = UINT64_MAX;
    int least = -1;
    int most = 1;
  };

  void add_lines(int start, int side, int length, std::vector<int>& lines_through) {
    for (const auto& [step_x, step_y] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
      const int end_x = start % side + (length - 1) * step_x;
      if (end_x < 0 || end_x >= side || start / side + (length - 1) * step_y >= side) continue;
      Mask& line = lines_.emplace_back();
      for (int step = 0; step < length; ++step) {
        const int cell = start + step * (step_y * side + step_x);
        line |= Mask{1} << cell;
        ++lines_through[static_cast<std::size_t>(cell)];
      }
    }
  }

  [[nodiscard]] Mask winning_cells(Mask stones, Mask empty) const {
    Mask cells = 0;
    for (const Mask line : lines_) {
      const Mask missing = line & ~stones;
      cells |= (missing & (missing - 1)) == 0 ? missing : 0;
    }
    return cells & empty;
  }

  std::size_t cells_;
  std::vector<Images> images_;
  std::vector<std::size_t> order_;
  std::vector<Mask> lines_;
  std::vector<Entry> table_ = std::vector<Entry>(std::size_t{1} << table_bits);
};

}  // namespace

int main(int count, char** words) {
  const int side = count == 3 ? words[1][0] - '0' : 0;
  const int length = count == 3 ? words[2][0] - '0' : 0;
  if (side < 1 || side > largest_side || length < 1 || length > side) {
    std::cerr << "usage: plain_alphabeta SIDE K, with K <= SIDE <= 5\n";
    return 2;
  }
  AlphaBeta search(side, length);
  const int value = search.value({}, -1, 1);
  std::cout << (value == 0 ? "draw" : "win") << ' ' << search.nodes << '\n';
}
