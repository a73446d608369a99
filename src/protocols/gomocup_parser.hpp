// Gathers the lines of the Gomocup protocol, and of Yixin-Board's additions, into commands.
#pragma once

#include "protocols/inbox.hpp"

namespace plywise::protocols {

/// The name given to `INFO timeout_turn 0`, with which Piskvork also asks for the move at once.
constexpr std::string_view move_now = "info now";

/// An Inbox::Parser. A list that the input cuts short comes without its last line, `done`.
class GomocupParser {
 public:
  std::optional<Command> operator()(std::optional<std::string_view> line);

 private:
  enum class Awaited : std::uint8_t { nothing, one_line, closing_quote, done };

  std::optional<Command> begin(std::string_view line);
  std::optional<Command> finish();

  Command open_;
  Awaited awaited_ = Awaited::nothing;
};

}  // namespace plywise::protocols
