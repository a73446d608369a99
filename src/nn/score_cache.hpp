// Recent evaluations, as a search meets many positions again.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace plywise::nn {

template <unsigned Bits>
class ScoreCache {
 public:
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&scores_[key % size]); }

  /// `afresh` is called unless the key's score is kept. Scores are held to 16 bits.
  template <class Afresh>
  int score(std::uint64_t key, Afresh afresh) {
    std::uint64_t& kept = scores_[key % size];
    // Turned over, so that an unused place is not taken for an empty board's.
    const std::uint64_t check = ~key & ~std::uint64_t{0xFFFF};
    if ((kept ^ check) > 0xFFFF)
      kept = check | static_cast<std::uint16_t>(std::clamp(afresh(), INT16_MIN, INT16_MAX));
    return static_cast<std::int16_t>(kept);
  }

 private:
  static constexpr std::size_t size = std::size_t{1} << Bits;

  /// Each below the top 48 bits of its key.
  std::vector<std::uint64_t> scores_ = std::vector<std::uint64_t>(size);
};

}  // namespace plywise::nn
