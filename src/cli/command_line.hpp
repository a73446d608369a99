#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace plywise::cli {

struct Invocation {
  const Command* command;
  Arguments arguments;
};

/// Nothing if the words only asked for help or the version, which is then printed. Throws
/// InputError.
std::optional<Invocation> read_command_line(const std::vector<Command>& commands,
                                            std::vector<std::string> words);

}  // namespace plywise::cli
