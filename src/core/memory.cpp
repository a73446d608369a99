#include "core/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "platform/machine.hpp"
#include "platform/pages.hpp"
#include "plywise/budget.hpp"

namespace plywise {
namespace {

/// Blocks this large come straight from the system.
constexpr std::size_t mapped_block = std::size_t{1} << 17U;

/// The machine is asked what it has left each time this much more is in use.
constexpr std::size_t machine_check_step = 16 * mebibyte;

BudgetExceeded machine_is_full(std::size_t used) {
  return {Limit::memory, fmt::format("this machine has no more memory to give, with {} MB in use",
                                     used / mebibyte)};
}

}  // namespace

void MemoryAccount::set_limit(std::size_t limit_mb) {
  limit_ = std::min(limit_mb, std::numeric_limits<std::size_t>::max() / mebibyte / 2) * mebibyte;
}

void MemoryAccount::charge(std::size_t bytes) {
  const std::size_t used = used_ += bytes;
  try {
    if (used > limit_) {
      throw BudgetExceeded(Limit::memory,
                           fmt::format("the memory budget of {} MB ran out", limit_ / mebibyte));
    }
    if (used > machine_checked_at_ + machine_check_step) check_machine(bytes, used);
  } catch (...) {
    refund(bytes);
    throw;
  }
}

void MemoryAccount::check_machine(std::size_t bytes, std::size_t used) {
  const auto room = free_memory();
  if (room && *room < bytes + 2 * machine_check_step + used / 16)
    throw machine_is_full(used - bytes);
  machine_checked_at_ = used;
}

void* MemoryAccount::allocate_zeroed(std::size_t bytes) {
  void* block = allocate(bytes);
  if (bytes < mapped_block) std::memset(block, 0, bytes);
  return block;
}

void MemoryAccount::retire(void* block, std::size_t bytes) {
  if (bytes < mapped_block) return;
  discard_pages(block, bytes);
  refund(bytes);
}

void MemoryAccount::deallocate_retired(void* block, std::size_t bytes) {
  if (bytes < mapped_block) {
    deallocate(block, bytes);
  } else {
    unmap_pages(block, bytes);
  }
}

void* MemoryAccount::do_allocate(std::size_t bytes, [[maybe_unused]] std::size_t alignment) {
  assert(alignment <= alignof(std::max_align_t));
  charge(bytes);
  void* block = bytes >= mapped_block ? map_pages(bytes) : std::malloc(bytes);
  if (block == nullptr) {
    refund(bytes);
    throw machine_is_full(used_);
  }
  return block;
}

void MemoryAccount::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
  if (bytes >= mapped_block) {
    unmap_pages(block, bytes);
  } else {
    std::free(block);
  }
  refund(bytes);
}

}  // namespace plywise
