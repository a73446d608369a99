#include "cli/terminal.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include "platform/console.hpp"

namespace plywise::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<int> caught_signal = 0;
bool progress_line_is_shown = false;
std::string status_text;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(std::FILE* stream) {
  return is_terminal(stream) && environment("TERM") != "dumb";
}

/// Rewrites one line on a terminal, and adds one now and then to a log.
class ProgressLine {
 public:
  void show(const Progress& progress) {
    if (progress.elapsed < last_seen_) next_ = first_delay();  // A new call has begun.
    last_seen_ = progress.elapsed;
    if (progress.elapsed < next_) return;
    next_ = progress.elapsed + (on_terminal_ ? 200ms : 10s);
    const std::string work = status_text.empty() ? fmt::format("{} nodes, {} MB", progress.nodes,
                                                               progress.memory_bytes >> 20U)
                                                 : status_text;
    const std::string text =
        fmt::format("working: {:.1f} s, {} (Ctrl-C stops)",
                    std::chrono::duration<double>(progress.elapsed).count(), work);
    fmt::print(stderr, "{}{}{}", on_terminal_ ? "\r" : "", text, on_terminal_ ? "\x1b[K" : "\n");
    progress_line_is_shown = on_terminal_;
  }

 private:
  [[nodiscard]] std::chrono::milliseconds first_delay() const { return on_terminal_ ? 500ms : 2s; }

  bool on_terminal_ = is_capable_terminal(stderr);
  std::chrono::milliseconds next_ = first_delay();
  std::chrono::milliseconds last_seen_{};
};

}  // namespace

void catch_interrupts() {
  handle_interrupts([](int signal) { caught_signal = signal; });
}

int interrupting_signal() {
  return caught_signal;
}

void stop_if_interrupted() {
  if (caught_signal != 0) throw BudgetExceeded(Limit::stop, "stopped on request");
}

Budget watched_budget(bool shows_progress) {
  std::stop_source source;
  Budget budget{.stop = source.get_token()};
  // A signal handler may not touch a stop source, so the request is passed on from here.
  budget.progress = [source, shows_progress,
                     line = ProgressLine()](const Progress& progress) mutable {
    if (caught_signal != 0) source.request_stop();
    if (shows_progress) line.show(progress);
  };
  return budget;
}

void show_status(std::string text) {
  status_text = std::move(text);
}

void clear_progress_line() {
  if (progress_line_is_shown) fmt::print(stderr, "\r\x1b[K");
  progress_line_is_shown = false;
}

void note(std::string_view message) {
  clear_progress_line();
  static_cast<void>(std::fflush(stdout));  // so that it follows what it is about
  fmt::print(stderr, "plywise: {}\n", message);
}

bool terminal_takes_colour() {
  return is_capable_terminal(stdout) && environment("NO_COLOR").empty();
}

}  // namespace plywise::cli
