// Memory that counts against a budget.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory_resource>

namespace plywise {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// Hands out memory up to a limit and then throws BudgetExceeded. Safe to share between threads.
/// Containers use it as their `std::pmr` resource.
class MemoryAccount : public std::pmr::memory_resource {
 public:
  explicit MemoryAccount(std::size_t limit_mb) { set_limit(limit_mb); }

  /// Not to be called while other threads use the account.
  void set_limit(std::size_t limit_mb);

  /// Counts memory that is allocated elsewhere.
  void charge(std::size_t bytes);
  void refund(std::size_t bytes) { used_ -= bytes; }

  [[nodiscard]] std::size_t used() const { return used_; }

  [[nodiscard]] std::size_t limit_mb() const { return limit_ >> 20U; }
  [[nodiscard]] std::size_t room_mb() const { return (limit_ - std::min(limit_, used())) >> 20U; }

  /// Like allocate(), and filled with zeros.
  void* allocate_zeroed(std::size_t bytes);

  /// Gives up a block that other threads may still be reading. It stays readable, though perhaps as
  /// zeros, until deallocate_retired().
  void retire(void* block, std::size_t bytes);
  void deallocate_retired(void* block, std::size_t bytes);

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& resource) const noexcept override {
    return this == &resource;
  }

  void check_machine(std::size_t bytes, std::size_t used);

  std::size_t limit_ = 0;
  std::atomic<std::size_t> used_ = 0;
  std::atomic<std::size_t> machine_checked_at_ = 0;
};

/// A charge that is refunded when it goes out of scope.
class MemoryCharge {
 public:
  explicit MemoryCharge(MemoryAccount& account) : account_(account) {}
  MemoryCharge(const MemoryCharge&) = delete;
  MemoryCharge& operator=(const MemoryCharge&) = delete;
  ~MemoryCharge() { account_.refund(bytes_); }

  void add(std::size_t bytes) {
    account_.charge(bytes);
    bytes_ += bytes;
  }

 private:
  MemoryAccount& account_;
  std::size_t bytes_ = 0;
};

}  // namespace plywise
