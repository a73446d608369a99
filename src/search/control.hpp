// Keeps the threads of one search to its limits.
#pragma once

#include <atomic>
#include <functional>
#include <stop_token>

#include "search/time_plan.hpp"

namespace plywise::search {

constexpr Milliseconds progress_interval{10};

struct Limits {
  std::optional<std::uint64_t> nodes{};
  /// No new depth is begun after this many.
  std::optional<std::uint64_t> soft_nodes{};
  std::optional<TimePlan> time{};
  std::stop_token stop{};
  /// Called about a hundred times a second on the calling thread, with the nodes and the time so
  /// far.
  std::function<void(std::uint64_t, Milliseconds)> on_progress{};
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  /// The nodes between two looks at the clock.
  std::uint64_t batch = 512;
};

/// Hands out nodes in batches, so that the limit is exact and the clock is seldom read.
class Control {
 public:
  explicit Control(const Limits& limits) : limits_(limits) {}

  /// 0 once the search must stop.
  std::uint64_t grant(bool is_calling_thread);
  void give_back(std::uint64_t nodes) { granted_ -= nodes; }
  void stop() { stopped_ = true; }

  /// Includes what the threads have been granted and have yet to use.
  [[nodiscard]] std::uint64_t nodes() const { return granted_; }
  [[nodiscard]] Milliseconds elapsed() const;

 private:
  const Limits& limits_;
  std::atomic<std::uint64_t> granted_ = 0;
  std::atomic<bool> stopped_ = false;
  Milliseconds last_progress_{};
};

/// One thread's count. A node is a move made, in the search or at its leaves.
class NodeCounter {
 public:
  NodeCounter(Control& control, bool is_calling_thread)
      : control_(control), is_calling_thread_(is_calling_thread) {}
  NodeCounter(const NodeCounter&) = delete;
  NodeCounter& operator=(const NodeCounter&) = delete;
  ~NodeCounter() { control_.give_back(left_); }

  /// Whether another move may be made. After a refusal, every score on the way back is worthless.
  [[nodiscard]] bool spend() {
    if (left_ == 0) [[unlikely]] {
      left_ = control_.grant(is_calling_thread_);
      has_stopped_ = left_ == 0;
      if (has_stopped_) return false;
    }
    --left_;
    return true;
  }

  [[nodiscard]] bool has_stopped() const { return has_stopped_; }
  [[nodiscard]] std::uint64_t total() const { return control_.nodes() - left_; }

 private:
  Control& control_;
  bool is_calling_thread_;
  bool has_stopped_ = false;
  std::uint64_t left_ = 0;
};

}  // namespace plywise::search
