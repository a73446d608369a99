#include "search/control.hpp"

#include <algorithm>

namespace plywise::search {

Milliseconds Control::elapsed() const {
  return std::chrono::duration_cast<Milliseconds>(std::chrono::steady_clock::now() - limits_.start);
}

std::uint64_t Control::grant(bool is_calling_thread) {
  const std::uint64_t batch = limits_.batch;
  const Milliseconds spent = elapsed();
  if (is_calling_thread && limits_.on_progress && spent - last_progress_ >= progress_interval) {
    last_progress_ = spent;
    limits_.on_progress(granted_, spent);
  }
  // Even with no time at all, one batch is worth its fraction of a millisecond.
  const bool is_late = limits_.time && spent >= limits_.time->most && granted_ > 0;
  if (stopped_ || is_late || limits_.stop.stop_requested()) {
    stopped_ = true;
    return 0;
  }
  std::uint64_t before = granted_;
  std::uint64_t nodes = 0;
  do {
    nodes = limits_.nodes ? std::min(batch, *limits_.nodes - before) : batch;
  } while (!granted_.compare_exchange_weak(before, before + nodes));
  if (nodes == 0) stopped_ = true;
  return nodes;
}

}  // namespace plywise::search
