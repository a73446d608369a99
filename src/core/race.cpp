#include "core/race.hpp"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "core/machine.hpp"

namespace plywise {
namespace {

/// Unwinds a thread whose work is no longer needed.
struct RaceIsOver : std::exception {};

class Race {
 public:
  Race(Meter& meter, const std::function<void(Worker&)>& job) : meter_(meter), job_(job) {}

  void run() {
    take_part(0);
    for (std::thread& helper : helpers_) helper.join();
    if (!finished_) std::rethrow_exception(failure_);
  }

 private:
  void take_part(int index) {
    try {
      Worker worker(meter_, index, [this, index] {
        if (over_) throw RaceIsOver();
        if (index == 0 && !std::exchange(helpers_started_, true)) start_helpers();
      });
      job_(worker);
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
  std::vector<std::thread> helpers_;
  bool helpers_started_ = false;
  std::atomic<bool> over_ = false;
  std::atomic<bool> finished_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void run_race(Meter& meter, const std::function<void(Worker&)>& job) {
  Race(meter, job).run();
}

}  // namespace plywise
