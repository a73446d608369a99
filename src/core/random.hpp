#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <utility>

#include "plywise/types.hpp"

namespace plywise {

/// Seeded choices that are the same on every platform, which the standard distributions are not.
class Random {
 public:
  /// Without a seed, each run differs.
  explicit Random(std::optional<std::uint64_t> seed)
      : engine_(seed ? *seed : std::random_device{}()) {}

  std::uint64_t next() { return engine_(); }

  /// Uniform in [0, bound).
  std::uint64_t below(std::uint64_t bound) {
    // Lemire's method: the high half of a product, with a division only to reject a rare draw.
    __extension__ using Wide = unsigned __int128;
    while (true) {
      const Wide product = Wide{next()} * bound;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= bound || low >= (0 - bound) % bound)
        return static_cast<std::uint64_t>(product >> 64U);
    }
  }

  /// True with exactly this probability: a uniform number is compared with it digit by digit.
  bool happens(const Rational& chance) {
    if (chance.get_den() == 1) return sgn(chance) > 0;
    Rational probability = chance;
    while (sgn(probability) > 0 && cmp(probability, 1) < 0) {
      probability = 2 * probability - static_cast<int>(next() & 1U);
    }
    return probability > 0;
  }

  template <class List>
  void shuffle(List& list) {
    for (auto size = list.size(); size > 1; --size) std::swap(list[size - 1], list[below(size)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace plywise
