// Recent evaluations, as a search meets many positions again.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace plywise::nn {

/// Threads share it without locks.
class ScoreCache {
 public:
  /// It takes no more than about this, and forgets all if that is a change.
  void set_room(std::size_t bytes) {
    const std::size_t count = std::bit_floor(std::max<std::size_t>(bytes / sizeof(scores_[0]), 1));
    if (count != scores_.size()) scores_.assign(count, 0);
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&scores_[place_of(key)]); }

  /// `afresh` is called unless the key's score is kept. Scores are held to 16 bits.
  template <class Afresh>
  int score(std::uint64_t key, Afresh afresh) {
    const std::atomic_ref place(scores_[place_of(key)]);
    // Turned over, so that an unused place is not taken for an empty board's.
    const std::uint64_t check = ~key & ~std::uint64_t{0xFFFF};
    std::uint64_t kept = place.load(std::memory_order_relaxed);
    if ((kept ^ check) > 0xFFFF) {
      kept = check | static_cast<std::uint16_t>(std::clamp(afresh(), INT16_MIN, INT16_MAX));
      place.store(kept, std::memory_order_relaxed);
    }
    return static_cast<std::int16_t>(kept);
  }

 private:
  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    return static_cast<std::size_t>(key) & (scores_.size() - 1);
  }

  /// Each below the top 48 bits of its key.
  std::vector<std::uint64_t> scores_ = std::vector<std::uint64_t>(1);
};

}  // namespace plywise::nn
