// `cmd:`, a program that is sent a board a line and answers with a line each.
#pragma once

#include <functional>
#include <span>

#include "core/meter.hpp"
#include "platform/child_process.hpp"

namespace plywise::detail {

/// Everything here throws InputError.
class RunningProgram {
 public:
  /// The program calls its lowest action `first_action`.
  RunningProgram(const std::string& command, int first_action,
                 std::chrono::milliseconds answer_time);

  /// Each board has as many `values`, which are NaN at first. `phrase` names a board in a message.
  void ask(std::span<const std::string> boards, std::span<double> values,
           const std::function<std::string(std::size_t)>& phrase, Meter& meter);

 private:
  std::string await_line(const std::function<InputError(std::string_view)>& failure, Meter& meter);
  [[nodiscard]] bool read_answer(std::string_view line, std::span<double> values) const;

  std::string name_;
  int first_action_;
  std::chrono::milliseconds answer_time_;
  ChildProcess process_;
};

/// Cells of 1, -1 and 0 as `x`, `o` and `.`; or, if they are in a coding, with commas between.
std::string board_line(std::span<const double> cells, bool is_coded);

}  // namespace plywise::detail
