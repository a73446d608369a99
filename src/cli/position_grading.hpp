// `grade --positions`
#pragma once

#include "cli/common_options.hpp"

namespace plywise::cli {

ExitStatus grade_positions(const Context& context, const Player& player, const std::string& path);

}  // namespace plywise::cli
