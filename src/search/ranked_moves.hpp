#pragma once

#include <algorithm>
#include <memory>

#include "core/fixed_list.hpp"
#include "platform/vectors.hpp"
#include "search/types.hpp"

namespace plywise::search {

/// Gives moves back best first. Most nodes take only a few, so each is found by a scan, not a sort.
template <std::size_t Capacity>
class RankedMoves {
 public:
  struct Ranked {
    Move move;
    int rank;
    /// How many were added before it.
    std::size_t place;
  };

  /// Of equal ranks, the move that was added first comes first.
  void add(Move move, int rank) {
    keys_.push_back(rank * places + places - 1 - static_cast<int>(moves_.size()));
    moves_.push_back(move);
    ++left_;
  }

  [[nodiscard]] bool empty() const { return left_ == 0; }

  void clear() {
    std::construct_at(&keys_);
    std::construct_at(&moves_);
    left_ = 0;
  }

  Ranked take_best() {
    const int best = with_avx2([this] {
      int most = taken;
      for (const int key : keys_) most = std::max(most, key);
      return most;
    });
    const auto index = static_cast<std::size_t>(places - 1 - (best & (places - 1)));
    keys_[index] = taken;
    --left_;
    return {moves_[index], best >> place_bits, index};
  }

 private:
  static constexpr int place_bits = 9;
  static constexpr int places = 1 << place_bits;
  static constexpr int taken = INT32_MIN;
  static_assert(Capacity <= places);

  FixedList<int, Capacity> keys_;  // the rank, above the place in the list
  FixedList<Move, Capacity> moves_;
  std::size_t left_ = 0;
};

}  // namespace plywise::search
