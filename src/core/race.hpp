// How exact searches use threads: all run the same job and help each other through a shared table.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include "core/meter.hpp"

namespace plywise {

/// Runs `job` on the meter's threads until one finishes or fails, and rethrows a failure unless
/// another finished. The helpers start only once the job has proved long enough to be worth them.
void run_race(Meter& meter, const std::function<void(Worker&)>& job);

/// Calls `job` once for each index below `count`, on the meter's threads if there are many.
void share_out(Meter& meter, std::size_t count,
               const std::function<void(std::size_t, Worker&)>& job);

/// The answer of the first thread to finish `job`.
template <class Job>
auto race(Meter& meter, const Job& job) {
  std::optional<decltype(job(std::declval<Worker&>()))> first;
  std::mutex mutex;
  run_race(meter, [&](Worker& worker) {
    auto answer = job(worker);
    const std::scoped_lock lock(mutex);
    if (!first) first = std::move(answer);
  });
  return std::move(*first);
}

}  // namespace plywise
