// The solver's transposition table. It forgets, but never confuses two positions.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <utility>

#include "core/memory.hpp"
#include "games/connect4/rules/layout.hpp"
#include "platform/pages.hpp"
#include "plywise/budget.hpp"

namespace plywise::connect4 {

struct ScoreBounds {
  static constexpr int beyond = 63;

  /// The bound that shows on which side of `beta` the score lies, if either does.
  [[nodiscard]] std::optional<int> against(int beta) const {
    if (lower >= beta) return lower;
    return upper < beta ? std::optional(upper) : std::nullopt;
  }

  int lower = -beyond;
  int upper = beyond;
};

/// A key is multiplied by an odd number, which loses nothing. The top bits of the product choose a
/// bucket, and its other bits are all in the entry:
///
///   | the product's low bits | lower:7 | upper:7 | work:5 |
///
/// `work` is the logarithm of the nodes that the bounds cost, and the cheapest entry makes way.
/// The table starts small, where the processor's cache holds it, and doubles in place as it fills.
template <class Bits>
class BoundTable {
 public:
  /// A thread has one while it uses the table. It lets go only for the table to grow.
  class User {
   public:
    explicit User(BoundTable& table) : table_(table), hold_(table.resizing_) { report(); }
    User(const User&) = delete;
    User& operator=(const User&) = delete;
    ~User() { table_.stores_ += stores_; }

    void store(Bits hash, ScoreBounds bounds, std::uint64_t nodes) {
      table_.store(hash, bounds, nodes);
      if (++stores_ == 256) report();
    }

   private:
    [[gnu::noinline]] void report() {
      table_.stores_ += std::exchange(stores_, 0);
      if (!table_.is_crowded()) return;
      hold_.unlock();
      table_.grow();
      hold_.lock();
    }

    BoundTable& table_;
    std::shared_lock<std::shared_mutex> hold_;
    std::uint64_t stores_ = 0;
  };

  BoundTable(int key_bits, MemoryAccount& memory)
      : spare_bits_(word_bits - std::max(key_bits, 7)),
        least_level_(std::max(7, key_bits - tag_bits)),
        most_level_(std::clamp(level_within(memory.room_mb()), least_level_,
                               std::max(key_bits - 2, least_level_))),
        charge_(memory) {
    charge_.add(bytes_at(least_level_));
    while ((buckets_ = static_cast<Bucket*>(map_pages(bytes_at(most_level_)))) == nullptr) {
      if (most_level_-- == least_level_) throw std::bad_alloc();
    }
    mapped_ = bytes_at(most_level_);
  }
  BoundTable(const BoundTable&) = delete;
  BoundTable& operator=(const BoundTable&) = delete;
  ~BoundTable() { unmap_pages(buckets_, mapped_); }

  /// The product, with its top bit at the top of the word.
  [[nodiscard]] Bits hash_of(Bits key) const { return (key * multiplier) << spare_bits_; }

  void prefetch(Bits hash) const { __builtin_prefetch(&bucket_of(hash)); }

  [[nodiscard]] ScoreBounds find(Bits hash) {
    [[maybe_unused]] const auto lock = lock_of(hash);
    const Bits tag = tag_of(hash);
    Bits found = 0;
    for (Bits& slot : bucket_of(hash)) {
      const Bits entry = load(slot);
      found = (entry ^ tag) - 1 < data_mask ? entry : found;
    }
    return bounds_in(found);
  }

 private:
  static constexpr unsigned bucket_size = 4;
  using Bucket = std::array<Bits, bucket_size>;

  static constexpr bool is_narrow = sizeof(Bits) == sizeof(Narrow);
  static constexpr int word_bits = 8 * sizeof(Bits);
  static constexpr int data_bits = 19;
  static constexpr int tag_bits = word_bits - data_bits;
  static constexpr Bits data_mask = (Bits{1} << data_bits) - 1;
  static constexpr unsigned work_mask = 31;
  static constexpr auto multiplier =
      static_cast<Bits>(Wide{0xD6E8'FEB8'6659'FD93} << 64U | 0x9E37'79B9'7F4A'7C15);

  static std::size_t bytes_at(int level) { return sizeof(Bucket) << level; }
  /// A quarter of the room is left for whatever else the question needs.
  static int level_within(std::size_t room_mb) {
    const std::size_t bytes = std::min(room_mb, std::size_t{1} << 20U) * (std::size_t{3} << 18U);
    return static_cast<int>(std::bit_width(bytes / sizeof(Bucket))) - 1;
  }
  [[nodiscard]] bool is_crowded() const {
    return level_ < most_level_ && stores_ >= std::uint64_t{2} << level_;
  }

  [[nodiscard]] Bucket& bucket_of(Bits hash) const {
    return buckets_[static_cast<std::size_t>(hash >> (word_bits - level_))];
  }
  [[nodiscard]] Bits tag_of(Bits hash) const { return hash >> spare_bits_ << data_bits; }
  static unsigned work_in(Bits entry) { return static_cast<unsigned>(entry) & work_mask; }
  static ScoreBounds bounds_in(Bits entry) {
    const auto data = static_cast<unsigned>(entry);
    return {static_cast<int>(data >> 12U & 127U) - ScoreBounds::beyond,
            ScoreBounds::beyond - static_cast<int>(data >> 5U & 127U)};
  }

  // A narrow entry is read and written whole. A wide one needs a lock.
  auto lock_of(Bits hash) {
    if constexpr (is_narrow) {
      return nullptr;
    } else {
      return std::unique_lock(locks_[static_cast<std::size_t>(hash >> (word_bits - 7))]);
    }
  }
  static Bits load(Bits& slot) {
    if constexpr (is_narrow) return std::atomic_ref(slot).load(std::memory_order_relaxed);
    return slot;
  }
  static void save(Bits& slot, Bits entry) {
    if constexpr (is_narrow) {
      std::atomic_ref(slot).store(entry, std::memory_order_relaxed);
    } else {
      slot = entry;
    }
  }

  void store(Bits hash, ScoreBounds bounds, std::uint64_t nodes) {
    [[maybe_unused]] const auto lock = lock_of(hash);
    const Bits tag = tag_of(hash);
    auto work = std::min(static_cast<unsigned>(std::bit_width(nodes)), work_mask);
    Bucket& bucket = bucket_of(hash);
    unsigned cheapest = ~0U;  // its work, and then its place
    for (unsigned place = 0; place < bucket_size; ++place) {
      const Bits entry = load(bucket[place]);
      if ((entry ^ tag) - 1 < data_mask) {
        const ScoreBounds old = bounds_in(entry);
        bounds = {std::max(bounds.lower, old.lower), std::min(bounds.upper, old.upper)};
        work = std::max(work, work_in(entry));
        cheapest = place;
        break;
      }
      cheapest = std::min(cheapest, work_in(entry) * bucket_size + place);
    }
    const auto lower = static_cast<unsigned>(bounds.lower + ScoreBounds::beyond);
    const auto upper = static_cast<unsigned>(ScoreBounds::beyond - bounds.upper);
    save(bucket[cheapest % bucket_size], tag | lower << 12U | upper << 5U | work);
  }

  /// Each bucket splits in two by the next bit of the product, the last bucket first.
  void grow() {
    // Only one thread may wait for the others to let go, as they will not do so again.
    const std::scoped_lock turn(growing_);
    if (!is_crowded()) return;
    const std::scoped_lock alone(resizing_);
    try {
      charge_.add(bytes_at(level_));
    } catch (const BudgetExceeded&) {
      most_level_ = level_;
      return;
    }
    const int next_bit = word_bits - spare_bits_ - ++level_ + data_bits;
    for (std::size_t index = std::size_t{1} << (level_ - 1); index-- > 0;) {
      std::array<Bucket, 2> halves{};
      for (unsigned place = 0; place < bucket_size; ++place) {
        const Bits entry = buckets_[index][place];
        halves[static_cast<std::size_t>(entry >> next_bit & 1U)][place] = entry;
      }
      std::copy(halves.begin(), halves.end(), buckets_ + 2 * index);
    }
  }

  Bucket* buckets_ = nullptr;
  int spare_bits_;
  int least_level_;  // there are 2^level buckets
  int most_level_;
  int level_ = least_level_;
  std::size_t mapped_ = 0;
  MemoryCharge charge_;
  alignas(64) std::atomic<std::uint64_t> stores_ = 0;
  std::shared_mutex resizing_;
  std::mutex growing_;
  std::array<std::mutex, is_narrow ? 0 : 128> locks_;
};

}  // namespace plywise::connect4
