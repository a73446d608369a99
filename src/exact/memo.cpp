#include "exact/memo.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

#include "plywise/budget.hpp"

namespace plywise::exact {
namespace {

void publish(Word& word, Word value) {
  std::atomic_ref(word).store(value, std::memory_order_release);
}

bool is_less(std::span<const Word> a, std::span<const Word> b) {
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

}  // namespace

Memo::Memo(std::size_t key_words, std::size_t number_words, MemoryAccount& memory)
    : key_words_(key_words), slot_words_(key_words + number_words), memory_(memory) {}

Memo::~Memo() {
  for (Shard& shard : shards_) {
    for (std::size_t level = 1; level <= shard.level; ++level) {
      if (shard.arrays[level] == nullptr) continue;
      if (level == shard.level) {
        memory_.deallocate(shard.arrays[level], bytes_at(level));
      } else {
        memory_.deallocate_retired(shard.arrays[level], bytes_at(level));
      }
    }
  }
}

void Memo::Shard::lock() {
  constexpr int spins_before_yielding = 1000;
  for (int spins = 0; locked.exchange(true, std::memory_order_acquire);) {
    while (locked.load(std::memory_order_relaxed)) {
      if (++spins > spins_before_yielding) std::this_thread::yield();
    }
  }
}

void Memo::store(const Key& key, Word hash, bool flag, std::span<const Word> number) {
  Shard& shard = shards_[hash % shard_count];
  const std::scoped_lock lock(shard);
  if (shard.entries >= shard.grow_at) grow(shard);
  const std::size_t level = shard.level;
  const auto [slot, head] = slot_of(shard.arrays[level], level, key, hash);
  if ((head & flag_bit) != 0 || is_less(number, {slot + key_words_, number.size()})) return;
  if (head == 0) ++shard.entries;
  for (std::size_t word = 1; word < key_words_; ++word) publish(slot[word], key.words[word]);
  for (std::size_t word = 0; word < number.size(); ++word) {
    publish(slot[key_words_ + word], number[word]);
  }
  publish(slot[0], key.words[0] | used_bit | (flag ? flag_bit : 0));
}

void Memo::grow(Shard& shard) {
  constexpr std::size_t first_level = 4;
  constexpr std::size_t small_array = std::size_t{1} << 16U;  // bytes; below it, take long strides
  const std::size_t level = shard.level;
  const std::size_t stride = bytes_at(level + 3) <= small_array ? 3 : 1;
  try {
    if (level == top_level) throw BudgetExceeded(Limit::memory, "the table is full");
    move_to(shard, level == 0 ? first_level : level + stride);
  } catch (const BudgetExceeded&) {
    // Slower probes in a crowded shard are better than no answer.
    const std::size_t crowded = (std::size_t{1} << level) / 8 * 7;
    if (shard.grow_at >= crowded) throw;
    shard.grow_at = crowded;
  }
}

void Memo::move_to(Shard& shard, std::size_t level) {
  auto* const slots = static_cast<Word*>(memory_.allocate_zeroed(bytes_at(level)));
  const std::size_t old_level = shard.level;
  const std::size_t old_capacity = old_level == 0 ? 0 : std::size_t{1} << old_level;
  for (std::size_t index = 0; index < old_capacity; ++index) {
    const Word* slot = shard.arrays[old_level] + index * slot_words_;
    if (*slot == 0) continue;
    const Key key{{slot[0] & ~(used_bit | flag_bit), key_words_ > 1 ? slot[1] : 0,
                   key_words_ > 2 ? slot[2] : 0}};
    std::copy_n(slot, slot_words_, slot_of(slots, level, key, key.hash()).slot);
  }
  shard.arrays[level] = slots;
  shard.grow_at = (std::size_t{1} << level) / 8 * 5;
  shard.level = level;
  if (old_level > 0) memory_.retire(shard.arrays[old_level], bytes_at(old_level));
}

}  // namespace plywise::exact
