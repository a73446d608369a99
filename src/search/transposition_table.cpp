#include "search/transposition_table.hpp"

#include <algorithm>

namespace plywise::search {

TranspositionTable::TranspositionTable(std::size_t bytes, MemoryAccount& memory)
    : memory_(memory),
      size_(std::clamp<std::size_t>(bytes / sizeof(Bucket), 1, UINT32_MAX)),
      buckets_(static_cast<Bucket*>(memory.allocate_zeroed(size_ * sizeof(Bucket)))) {}

void TranspositionTable::store(std::uint64_t key, int ply, Entry entry) {
  Bucket& bucket = bucket_of(key);
  Slot* victim = bucket.data();
  int least_worth = INT32_MAX;
  for (Slot& slot : bucket) {
    const std::uint64_t old = read(slot.data);
    const int searches_ago = static_cast<std::uint8_t>(age_ - (old >> 56U));
    if ((read(slot.check) ^ old) == key) {
      const bool is_minor = entry.bound != Bound::exact && !entry.is_proof() && entry.reach == 0;
      if (is_minor && searches_ago == 0 && entry.depth + 3 * one_ply < depth_of(old)) return;
      if (entry.move == no_move) entry.move = move_of(old);
      victim = &slot;
      break;
    }
    const int worth = old == 0 ? INT32_MIN : depth_of(old) - 4 * one_ply * searches_ago;
    if (worth < least_worth) {
      least_worth = worth;
      victim = &slot;
    }
  }
  const auto field = [](int value) { return std::uint64_t{static_cast<std::uint16_t>(value)}; };
  const std::uint64_t data =
      field(entry.move) | field(shifted(entry.score, ply)) << 16U | field(entry.depth) << 32U |
      field(static_cast<int>(entry.bound) | entry.reach << 2 | age_ << 8) << 48U;
  std::atomic_ref(victim->check).store(key ^ data, std::memory_order_relaxed);
  std::atomic_ref(victim->data).store(data, std::memory_order_relaxed);
}

}  // namespace plywise::search
