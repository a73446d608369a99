// What a proof search knows so far. Unlike Memo it may forget, so a proof can outgrow its memory.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>

#include "exact/memo.hpp"

namespace plywise::exact {

constexpr float impossible = std::numeric_limits<float>::infinity();

/// Proof and disproof numbers: how much work it may take to show that the side to move gets what
/// it wants, and that it does not. Once either is 0, the other is `impossible`.
struct Costs {
  float success;
  float failure;
};

struct ProofKey {
  std::array<Word, 2> words;
  std::uint16_t tag;

  [[nodiscard]] Word hash() const { return Key{{words[0], words[1], tag}}.hash(); }

  friend bool operator==(const ProofKey&, const ProofKey&) = default;
};

struct Finding {
  static Finding success(Word reason, std::size_t move) {
    return {{0, impossible}, reason, 1, static_cast<std::uint16_t>(move)};
  }
  static Finding failure(Word reason) { return {{impossible, 0}, reason, 1, 0}; }

  [[nodiscard]] bool succeeds() const { return costs.success == 0; }
  [[nodiscard]] bool fails() const { return costs.failure == 0; }
  [[nodiscard]] bool is_settled() const { return succeeds() || fails(); }

  Costs costs;
  Word reason;         // of a settled node, in the game's own terms
  std::uint32_t work;  // nodes spent on it; 0 if the costs are only a guess
  std::uint16_t move;  // that succeeds
};

/// Grows up to its share of the memory, and then drops the entries that cost least to find. It
/// compares whole keys. Safe to share between threads.
class ProofTable {
 public:
  /// A key and its finding, without padding. A free slot has no work.
  struct Slot {
    std::array<Word, 2> words;
    Word reason;
    Costs costs;
    std::uint32_t work;
    std::uint16_t move;
    std::uint16_t tag;

    [[nodiscard]] ProofKey key() const { return {words, tag}; }
    [[nodiscard]] Finding finding() const { return {costs, reason, work, move}; }
  };

  ProofTable(std::size_t most_bytes, MemoryAccount& memory);
  /// One that shares the account with other tables, and like them throws when that runs out.
  explicit ProofTable(MemoryAccount& memory) : ProofTable(SIZE_MAX, memory) { must_grow_ = true; }
  ProofTable(const ProofTable&) = delete;
  ProofTable& operator=(const ProofTable&) = delete;
  ~ProofTable();

  [[nodiscard]] std::optional<Finding> find(const ProofKey& key, Word hash);

  /// A settled entry stays as it is. Throws BudgetExceeded once the table has been overwritten so
  /// often that the search can hardly be gaining ground.
  void store(const ProofKey& key, Word hash, const Finding& finding);

  /// Makes room at once. Entries that come in the order of for_each_batch() need that, as they
  /// would crowd each other out of a smaller table. Not to be called while other threads use it.
  void reserve(std::size_t entries);

  /// Shows every entry, a batch at a time. Other threads may go on meanwhile.
  void for_each_batch(const std::function<void(std::span<const Slot>)>& visit);

 private:
  static constexpr std::size_t shard_count = 64;

  struct alignas(64) Shard {
    std::atomic<bool> locked = false;
    std::span<Slot> slots;
    std::size_t entries = 0;
    std::size_t overwritten = 0;
    bool may_grow = true;

    void lock();
    void unlock() { locked.store(false, std::memory_order_release); }
    /// The key's slot, or else the one to give up for it.
    [[nodiscard]] Slot& slot_for(const ProofKey& key, Word hash) const;
  };

  void grow(Shard& shard);

  std::array<Shard, shard_count> shards_;
  std::size_t most_slots_;  // in a shard
  bool must_grow_ = false;
  MemoryAccount& memory_;
};

}  // namespace plywise::exact
