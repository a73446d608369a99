// The commands that have reached an engine and wait their turn. It takes them in during a search
// too, so that whatever is meant to end the search is seen, however much stands before it.
#pragma once

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "protocols/channel.hpp"

namespace plywise::protocols {

/// A script may send its last request and leave, and still wants answers that are worth something.
/// So each search that is left when the input ends has this long.
constexpr std::chrono::milliseconds grace_at_end{2000};
/// A stop that waits behind another request ends both, the earlier ones after this long.
constexpr std::chrono::milliseconds grace_before_stop{200};

struct Command {
  /// In lower case.
  std::string name;
  std::string rest{};
  /// The lines that belong to it, in a protocol that has such.
  std::vector<std::string> body{};
};

class Inbox {
 public:
  /// Is given each line, and nothing at the end of the input. Gives a command once one is whole.
  using Parser = std::function<std::optional<Command>(std::optional<std::string_view>)>;

  Inbox(Channel& channel, Parser parser) : channel_(channel), parser_(std::move(parser)) {}

  /// Waits for it. Nothing at the end of the input.
  std::optional<Command> next();
  /// Takes in what has arrived, and with `waits` at least one more line.
  void receive(bool waits = false);

  [[nodiscard]] bool has_ended() const { return has_ended_; }
  [[nodiscard]] std::size_t count(const std::string& name) const;
  /// The name of the first to wait that is one of these, or an empty one.
  [[nodiscard]] std::string_view first_of(std::initializer_list<std::string_view> names) const;
  /// Takes the first of this name out of turn.
  std::optional<Command> take(const std::string& name);

 private:
  Channel& channel_;
  Parser parser_;
  std::deque<Command> waiting_;
  std::map<std::string, std::size_t> counts_;
  std::size_t bytes_ = 0;
  bool has_ended_ = false;
};

}  // namespace plywise::protocols
