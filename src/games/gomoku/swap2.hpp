// The engine's choices in a Swap2 opening.
#pragma once

#include "games/descriptor.hpp"

namespace plywise::gomoku {

extern const detail::Swap2 swap2;

}  // namespace plywise::gomoku
