// The files that a command writes beside its result.
#pragma once

#include <functional>

#include "cli/command.hpp"

namespace plywise::cli {

/// Throws InputError if a file that the command would write is one that it reads, or writes twice.
void refuse_overwriting(const Arguments& arguments);

/// Calls `write`, and if that fails says so and returns `bad_input`. The result is printed either
/// way, as the work has been done.
[[nodiscard]] ExitStatus write_side_file(const std::function<void()>& write);

}  // namespace plywise::cli
