#pragma once

#include <algorithm>
#include <cassert>

#include "games/xiangqi/rules/squares.hpp"

namespace plywise::xiangqi {

constexpr std::size_t most_moves = 128;

/// The moves of one position. It appends without branching, by writing past its end.
class Moves {
 public:
  static constexpr std::size_t longest_run = 9;

  // NOLINTNEXTLINE(modernize-use-equals-default): `= default` would let `{}` zero every place.
  Moves() {}

  void push_back(Move move) { push_back_if(true, move); }
  void push_back_if(bool wanted, Move move) {
    assert(size_ < most_moves);
    moves_[size_] = move;
    size_ += wanted ? 1 : 0;
  }

  /// Reads `longest_run` moves, and keeps `count` of them.
  void append(const Move* run, int count) {
    assert(size_ < most_moves);
    __builtin_memcpy(moves_.data() + size_, run, longest_run * sizeof(Move));
    size_ += static_cast<std::size_t>(count);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Move operator[](std::size_t index) const { return moves_[index]; }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }

 private:
  std::size_t size_ = 0;
  std::array<Move, most_moves + longest_run> moves_;
};

}  // namespace plywise::xiangqi
