// An outside engine's process, whatever its protocol.
#pragma once

#include "platform/child_process.hpp"
#include "players/thinker.hpp"

namespace plywise::detail {

class EngineLink {
 public:
  static constexpr std::chrono::milliseconds start_time{10'000};
  static constexpr std::chrono::milliseconds unlimited{INT32_MAX};

  /// `last_word` asks it to end.
  EngineLink(Player player, std::string line_end, std::string last_word)
      : player_(std::move(player)),
        line_end_(std::move(line_end)),
        last_word_(std::move(last_word)) {}
  EngineLink(const EngineLink&) = delete;
  EngineLink& operator=(const EngineLink&) = delete;
  ~EngineLink() { end(); }

  [[nodiscard]] const PlayerSpec& spec() const { return player_.spec(); }
  [[nodiscard]] bool is_running() const { return process_.has_value(); }

  void start();
  void end();
  void send(const std::string& line) { process_.value().send(line + line_end_); }

  enum class Line : std::uint8_t { answer, message, stray };

  /// The first line that `classify` calls the answer. Throws Forfeit if none comes in time.
  std::string await(std::chrono::milliseconds wait, Budget budget,
                    const std::function<Line(const std::string&)>& classify);

  [[nodiscard]] Forfeit forfeit(std::string_view what) const;

  /// After a failure the engine may be anywhere in its thinking, so the next request starts
  /// another.
  template <class Call>
  auto ending_on_failure(Call call) {
    try {
      return call();
    } catch (...) {
      end();
      throw;
    }
  }

  /// The most that it may take over a move.
  static std::chrono::milliseconds time_for_move(const BestOptions& options, const Budget& budget);

 private:
  Player player_;
  std::string line_end_;
  std::string last_word_;
  std::optional<ChildProcess> process_;
  bool has_answered_ = false;
};

}  // namespace plywise::detail
