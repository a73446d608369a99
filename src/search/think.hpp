// Lazy SMP, the search on several threads: all deepen the same position, and meet only in the
// table.
#pragma once

#include <deque>
#include <system_error>

#include "platform/machine.hpp"
#include "search/deepening.hpp"

namespace plywise::search {

/// Stops and joins its threads, even if a callback throws.
class Helpers {
 public:
  explicit Helpers(Control& control) : control_(control) {}
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() {
    control_.stop();
    for (std::thread& thread : threads_) thread.join();
  }

  void start(std::function<void()> work) {
    try {
      threads_.push_back(start_on_another_core(std::move(work)));
    } catch (const std::system_error&) {
      return;  // Fewer threads still find a move.
    }
  }

 private:
  Control& control_;
  std::deque<std::thread> threads_;
};

/// `root_for` gives each thread its position, in which the game must not be over, nor last longer
/// than `most_plies`. Whenever the search is stopped, the report has a legal move.
template <class RootMaker>
Report think(const RootMaker& root_for, int most_plies, const Request& request,
             TranspositionTable& table) {
  table.start_search(static_cast<std::size_t>(request.threads));
  Control control(request.limits);
  std::vector<Report> reports(static_cast<std::size_t>(request.threads));
  {
    const auto run = [&](int thread) {
      const auto index = static_cast<std::size_t>(thread);
      reports[index] =
          Deepening(root_for(index), most_plies, request, table, control, thread).run();
    };
    Helpers helpers(control);
    for (int thread = 1; thread < request.threads; ++thread)
      helpers.start([run, thread] { run(thread); });
    run(0);
  }
  const auto standing = [](const Report& report) {
    if (report.lines.empty()) return -1;
    const Score score = report.lines.front().score;
    return score >= least_win ? score : report.depth;
  };
  Report best = *std::max_element(
      reports.begin(), reports.end(),
      [&](const Report& a, const Report& b) { return standing(a) < standing(b); });
  best.nodes = control.nodes();
  return best;
}

}  // namespace plywise::search
