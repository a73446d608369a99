#include <fmt/format.h>

#include <array>
#include <cerrno>

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "platform/console.hpp"
#include "players/player_spec.hpp"
#include "protocols/gomocup.hpp"
#include "protocols/uci.hpp"

namespace plywise::cli {
namespace {

class StandardChannel final : public protocols::Channel {
 public:
  std::optional<std::string> read(bool waits) override {
    while (true) {
      const auto end = unread_.find_first_of("\r\n");
      if (end != std::string::npos || (is_closed_ && !unread_.empty())) {
        std::string line = unread_.substr(0, end);
        unread_.erase(0, end == std::string::npos ? end : end + 1);
        if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        return line;
      }
      // No command is this long, so the rest of such a line is of no use.
      if (unread_.size() > longest_line) unread_ = unread_.substr(0, longest_line) + "...";
      if (is_closed_ || !receive(waits)) return std::nullopt;
    }
  }

  [[nodiscard]] bool has_ended() const override { return is_closed_ && unread_.empty(); }

  void put_back(const std::string& line) { unread_.insert(0, line + '\n'); }

  void write(std::string_view line) override {
    fmt::print("{}\n", line);
    static_cast<void>(std::fflush(stdout));
  }

 private:
  static constexpr std::size_t longest_line = 65536;

  bool receive(bool waits) {
    const auto bytes = read_standard_input(waits);
    unread_ += bytes.value_or("");
    is_closed_ = !bytes;
    return waits || bytes != "";
  }

  std::string unread_;
  bool is_closed_ = false;
};

ExitStatus run_engine(const Arguments& arguments) {
  const Context context(arguments);
  release_interrupts();  // There is nothing to save.
  StandardChannel channel;
  const Player engine = context.player("--player", "engine");
  if (engine.spec().method != detail::Method::engine)
    throw InputError("a protocol is played by engine or engine:LEVEL");
  std::optional<std::string> first = channel.read(true);
  while (first && trim(*first).empty()) first = channel.read(true);
  if (!first) return done;
  channel.put_back(*first);
  (protocols::is_uci(*first) ? protocols::serve_uci : protocols::serve_gomocup)(
      channel, engine, context.budget, context.seed.value_or(0));
  return done;
}

}  // namespace

Command engine_command() {
  return {"engine",
          "Speak Gomocup, UCI or UCCI, as the first line of standard input does",
          {{"--player", "PLAYER", "engine (default) or engine:LEVEL"}, engine_option()},
          {"engine", "engine --player engine:3"},
          run_engine,
          false,
          position_flags + drawing_flags + "--game --json --quiet"};
}

}  // namespace plywise::cli
