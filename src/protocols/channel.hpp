// The lines between an engine and the program that drives it.
#pragma once

#include <optional>
#include <string>

namespace plywise::protocols {

class Channel {
 public:
  virtual ~Channel() = default;

  /// The next line. Nothing at the end of the input, or if none has come and `waits` is false.
  virtual std::optional<std::string> read(bool waits) = 0;
  [[nodiscard]] virtual bool has_ended() const = 0;
  virtual void write(std::string_view line) = 0;
};

}  // namespace plywise::protocols
