// How the engine is weakened at each level.
#pragma once

#include <optional>
#include <string_view>

#include "search/types.hpp"

namespace plywise::detail {

struct Level {
  int depth;
  search::Score noise;
  /// Set for those that use no network and do not look for threats: how many moves they compare.
  std::optional<std::size_t> width{};
};

/// `level` is from 1 to `top_level`. Each game has its own, so that they rise in even steps.
Level level_in(std::string_view game, int level);

}  // namespace plywise::detail
