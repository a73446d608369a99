// The options of `match`.
#pragma once

#include "cli/common_options.hpp"

namespace plywise::cli {

std::vector<Option> match_options();

/// Takes `--time` out of the budget, as it is for each move. Throws InputError.
MatchOptions read_match_options(Context& context);

}  // namespace plywise::cli
