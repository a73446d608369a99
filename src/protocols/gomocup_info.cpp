#include "protocols/gomocup_info.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/meter.hpp"
#include "core/text.hpp"

namespace plywise::protocols {
namespace {

using std::chrono::milliseconds;

constexpr std::array<std::string_view, 12> keys{
    "timeout_turn", "timeout_match", "time_left",  "max_memory",  "rule",  "max_depth",
    "max_node",     "hash_size",     "thread_num", "show_detail", "level", "time_increment"};
constexpr std::int64_t unlimited_time = INT32_MAX;
constexpr milliseconds usual_turn{5000};

/// For the program, its libraries and its tables of patterns; and for each thread.
constexpr std::int64_t fixed_mb = 12;
constexpr std::int64_t thread_mb = 1;

}  // namespace

void GomocupInfo::read(std::string_view key_and_value) {
  const auto parts = words(key_and_value, " \t");
  if (parts.size() != 2) return;
  const std::string key = lower_case(parts[0]);
  const auto number = read_integer(parts[1]);
  if (!number || std::find(keys.begin(), keys.end(), key) == keys.end()) return;
  if (key == "timeout_match") values_.erase("time_left");
  if (key == "time_left") spent_ = {};
  values_[key] = *number;
}

std::optional<std::int64_t> GomocupInfo::value(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int64_t> GomocupInfo::limit(const std::string& key) const {
  return value(key).value_or(0) > 0 ? value(key) : std::nullopt;
}

std::string_view GomocupInfo::rule() const {
  const std::int64_t bits = value("rule").value_or(0);
  if (bits == 0) return "gomoku";
  if (bits == 1) return "standard";
  if (bits == 4 || bits == 5 || (bits == 2 && is_yixin_)) return "renju";
  throw InputError(fmt::format(
      "rule {} is not played; the rules are 0 (freestyle), 1 (exactly five) and 4 (Renju)", bits));
}

std::vector<std::pair<std::string, std::string>> GomocupInfo::engine_options() const {
  std::vector<std::pair<std::string, std::string>> options;
  if (const auto kb = limit("hash_size"))
    options.emplace_back("hash", std::to_string(std::clamp<std::int64_t>(*kb / 1024, 1, 1 << 18)));
  if (const auto level = limit("level")) options.emplace_back("level", std::to_string(*level));
  return options;
}

BestOptions GomocupInfo::options() const {
  BestOptions options{.in_game = true};
  if (const auto depth = limit("max_depth"))
    options.depth = static_cast<int>(std::min<std::int64_t>(*depth, 1000));
  // With `timeout_match` 0 there is no clock, whatever `time_left` says.
  const auto left = value("time_left") ? value("time_left") : limit("timeout_match");
  if (left && *left < unlimited_time && value("timeout_match") != 0) {
    options.clock = Clock{milliseconds(std::max<std::int64_t>(*left, 0)) - spent_, increment()};
  }
  return options;
}

milliseconds GomocupInfo::increment() const {
  return milliseconds(std::min(limit("time_increment").value_or(0), unlimited_time));
}

Budget GomocupInfo::budget(Budget defaults) const {
  if (const auto threads = limit("thread_num"))
    defaults.threads = static_cast<int>(std::min<std::int64_t>(*threads, Meter::most_threads));
  if (const auto nodes = limit("max_node")) defaults.nodes = static_cast<std::uint64_t>(*nodes);
  if (const auto turn = value("timeout_turn")) {
    // The manager's clock also runs while the move is in the pipe.
    const std::int64_t allowed = std::clamp<std::int64_t>(*turn, 0, unlimited_time);
    defaults.time =
        milliseconds(allowed - std::min({allowed / 3, 8 + allowed / 25, std::int64_t{100}}));
  } else if (!defaults.time && !defaults.nodes && !options().clock && !options().depth) {
    defaults.time = usual_turn;
  }
  if (const auto bytes = limit("max_memory")) {
    const std::int64_t room = (*bytes >> 20U) - fixed_mb;
    if (room < 1 + thread_mb)
      throw InputError(fmt::format("max_memory is too little; the engine needs {} MB",
                                   fixed_mb + thread_mb + 1));
    defaults.threads =
        static_cast<int>(std::clamp<std::int64_t>(defaults.threads, 1, room / 2 / thread_mb));
    const auto table = std::max<std::int64_t>(1, (room - thread_mb * defaults.threads) * 3 / 4);
    defaults.memory_mb = static_cast<std::size_t>(table);
  }
  return defaults;
}

}  // namespace plywise::protocols
