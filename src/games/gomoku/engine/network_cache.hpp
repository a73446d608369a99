// What the network has lately said. Deepening meets most positions again, and so do the other
// threads and the search for the next move. An answer is the same whether or not it was kept.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "nn/score_cache.hpp"

namespace plywise::gomoku {

/// The logarithm of each move's chance, in the units of a prior. Threads share it without locks.
class RankingCache {
 public:
  /// A move counts as no less likely than this.
  static constexpr int least = -600;

  /// It takes no more than about this, and forgets all if that is a change.
  void set_room(std::size_t bytes) {
    const std::size_t count = std::bit_floor(std::max<std::size_t>(bytes / sizeof(Ranking), 1));
    if (count != rankings_.size()) rankings_.assign(count, {});
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&rankings_[place_of(key)]); }

  /// `afresh` fills `chances`, unless they are kept. A position has two lists of moves at most, its
  /// defences and its near points, and their lengths tell them apart.
  template <class Afresh>
  void fill(std::uint64_t key, std::span<int> chances, Afresh afresh) {
    Ranking& kept = rankings_[place_of(key)];
    const bool fits = chances.size() <= sizeof(Ranking::words);
    if (fits && kept.recall(key + chances.size(), chances)) return;
    afresh();
    for (int& chance : chances) chance = -step * ((step / 2 - std::clamp(chance, least, 0)) / step);
    if (fits) kept.store(key + chances.size(), chances);
  }

 private:
  /// Chances are rounded to this, so that each fits a byte.
  static constexpr int step = 4;

  struct alignas(64) Ranking {
    /// The key plus the words in use, so a ranking that two threads tore matches no key.
    std::uint64_t check = 0;
    std::array<std::uint64_t, 23> words{};

    bool recall(std::uint64_t key, std::span<int> chances) {
      const std::uint64_t sum = std::atomic_ref(check).load(std::memory_order_relaxed);
      std::array<std::uint8_t, sizeof(words)> bytes;
      for (std::size_t index = 0; 8 * index < chances.size(); ++index) {
        const std::uint64_t word = std::atomic_ref(words[index]).load(std::memory_order_relaxed);
        std::memcpy(&bytes[8 * index], &word, 8);
        key += word;
      }
      if (key != sum) return false;
      for (std::size_t move = 0; move < chances.size(); ++move) chances[move] = -step * bytes[move];
      return true;
    }

    void store(std::uint64_t key, std::span<const int> chances) {
      std::array<std::uint8_t, sizeof(words)> bytes{};
      for (std::size_t move = 0; move < chances.size(); ++move)
        bytes[move] = static_cast<std::uint8_t>(-chances[move] / step);
      for (std::size_t index = 0; 8 * index < chances.size(); ++index) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[8 * index], 8);
        std::atomic_ref(words[index]).store(word, std::memory_order_relaxed);
        key += word;
      }
      std::atomic_ref(check).store(key, std::memory_order_relaxed);
    }
  };

  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    return static_cast<std::size_t>(key) & (rankings_.size() - 1);
  }

  std::vector<Ranking> rankings_ = std::vector<Ranking>(1);
};

struct NetworkCache {
  nn::ScoreCache scores;
  RankingCache rankings;
};

}  // namespace plywise::gomoku
