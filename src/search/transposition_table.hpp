// The engine's transposition table. Unlike the exact searches' memo it forgets, and trusts a 64-bit
// key.
#pragma once

#include <any>
#include <array>
#include <atomic>
#include <optional>

#include "core/memory.hpp"
#include "search/types.hpp"

namespace plywise::search {

enum class Bound : std::uint8_t { upper = 1, lower = 2, exact = 3 };

struct Entry {
  Move move = no_move;
  Score score = 0;
  Depth depth = 0;
  Bound bound = Bound::exact;
  /// Unless it is 0, the result holds on one path alone, and rests on a repetition that began this
  /// many plies back, less one. `farthest_reach` stands for any more.
  int reach = 0;

  static constexpr int farthest_reach = 63;

  [[nodiscard]] bool is_at_least() const { return bound != Bound::upper; }
  [[nodiscard]] bool is_at_most() const { return bound != Bound::lower; }
  /// A proof holds at any depth.
  [[nodiscard]] bool is_proof() const {
    return (is_at_least() && score >= least_win) || (is_at_most() && score <= -least_win);
  }
};

/// Threads share it without locks.
class TranspositionTable {
 public:
  TranspositionTable(std::size_t bytes, MemoryAccount& memory);
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable() { memory_.deallocate(buckets_, bytes()); }

  [[nodiscard]] MemoryAccount& memory() const { return memory_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(Bucket); }

  /// Makes what is stored so far the first to be replaced.
  void start_search(std::size_t threads) {
    ++age_;
    if (histories_.size() < threads) histories_.resize(threads);
  }

  /// What else one thread keeps from search to search.
  template <class Histories>
  Histories& histories(std::size_t thread) {
    return held_in<Histories>(histories_[thread]);
  }

  /// What else all the threads keep together. Ask for it before they start.
  template <class Cache>
  Cache& cache() {
    return held_in<Cache>(cache_);
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }

  /// Proved scores count from the root outside the table, and from the position inside it.
  [[nodiscard]] std::optional<Entry> find(std::uint64_t key, int ply) const {
    for (Slot& slot : bucket_of(key)) {
      const std::uint64_t data = read(slot.data);
      if ((read(slot.check) ^ data) != key || data == 0) continue;
      return Entry{move_of(data), shifted(static_cast<std::int16_t>(data >> 16U), -ply),
                   depth_of(data), static_cast<Bound>(data >> 48U & 3U),
                   static_cast<int>(data >> 50U & 63U)};
    }
    return std::nullopt;
  }

  void store(std::uint64_t key, int ply, Entry entry);

 private:
  /// `check` is the key xor the data, so a slot that two threads tore matches no key.
  ///
  ///     data:  | age 8 | reach 6 | bound 2 | depth 16 | score 16 | move 16 |
  struct Slot {
    std::uint64_t check;
    std::uint64_t data;
  };
  using Bucket = std::array<Slot, 4>;  // one cache line

  template <class Kept>
  static Kept& held_in(std::any& holder) {
    auto* const found = std::any_cast<Kept>(&holder);
    return found != nullptr ? *found : holder.emplace<Kept>();
  }

  static std::uint64_t read(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
  }
  static Move move_of(std::uint64_t data) { return static_cast<Move>(data); }
  static Depth depth_of(std::uint64_t data) { return static_cast<std::int16_t>(data >> 32U); }
  static Score shifted(Score score, int plies) {
    if (!is_proved(score)) return score;
    return score > 0 ? score + plies : score - plies;
  }

  [[nodiscard]] Bucket& bucket_of(std::uint64_t key) const {
    return buckets_[(key >> 32U) * size_ >> 32U];
  }

  MemoryAccount& memory_;
  std::size_t size_;
  Bucket* buckets_;
  std::uint8_t age_ = 0;
  std::vector<std::any> histories_;
  std::any cache_;
};

}  // namespace plywise::search
