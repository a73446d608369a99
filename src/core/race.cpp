#include "core/race.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "platform/machine.hpp"

namespace plywise {
namespace {

/// Unwinds a thread whose work is no longer needed.
struct RaceIsOver : std::exception {};

class Race {
 public:
  /// Unless `first_wins`, every thread must finish its part.
  Race(Meter& meter, const std::function<void(Worker&)>& job, bool first_wins)
      : meter_(meter), job_(job), first_wins_(first_wins) {}

  void run() {
    take_part(0);
    for (std::thread& helper : helpers_) helper.join();
    if (failure_ && !finished_) std::rethrow_exception(failure_);
  }

 private:
  void take_part(int index) {
    try {
      Worker worker(meter_, index, [this, index] {
        if (over_) throw RaceIsOver();
        if (index == 0 && !std::exchange(helpers_started_, true)) start_helpers();
      });
      job_(worker);
      if (!first_wins_) return;
      finished_ = true;
      over_ = true;
    } catch (...) {
      if (!over_.exchange(true)) failure_ = std::current_exception();
    }
  }

  void start_helpers() {
    const int threads = meter_.threads();
    helpers_.reserve(static_cast<std::size_t>(threads));
    for (int index = 1; index < threads; ++index) {
      try {
        helpers_.push_back(start_on_another_core([this, index] { take_part(index); }));
      } catch (const std::system_error&) {
        return;  // Fewer threads reach the same answer.
      }
    }
  }

  Meter& meter_;
  const std::function<void(Worker&)>& job_;
  bool first_wins_;
  std::vector<std::thread> helpers_;
  bool helpers_started_ = false;
  std::atomic<bool> over_ = false;
  std::atomic<bool> finished_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void run_race(Meter& meter, const std::function<void(Worker&)>& job) {
  Race(meter, job, true).run();
}

void share_out(Meter& meter, std::size_t count,
               const std::function<void(std::size_t, Worker&)>& job) {
  constexpr std::size_t least_to_share = 2048;
  const std::size_t portion = count < least_to_share ? count : 64;
  std::atomic<std::size_t> next = 0;
  const std::function<void(Worker&)> take_portions = [&](Worker& worker) {
    for (std::size_t start = next.fetch_add(portion); start < count;
         start = next.fetch_add(portion)) {
      for (std::size_t index = start; index < std::min(count, start + portion); ++index) {
        worker.visit();
        job(index, worker);
      }
    }
  };
  if (count >= least_to_share) return Race(meter, take_portions, false).run();
  Worker worker(meter);
  take_portions(worker);
}

}  // namespace plywise
