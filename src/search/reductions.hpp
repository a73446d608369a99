#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "search/types.hpp"

namespace plywise::search {

/// Sixteen times the logarithm to base 2, in whole numbers so that every machine searches alike.
constexpr int scaled_log2(int number) {
  const auto bits = static_cast<unsigned>(std::max(number, 1));
  const int whole = static_cast<int>(std::bit_width(bits)) - 1;
  return 16 * whole + static_cast<int>((bits << 4U) >> whole) - 16;
}

/// The usual shape of a late-move reduction, in plies: log2(depth) * log2(number) * percent / 100.
constexpr Depth late_move_reduction(Depth depth, int number, int percent) {
  return std::max(scaled_log2(depth) - scaled_log2(one_ply), 0) * scaled_log2(number) * percent *
         one_ply / (256 * 100);
}

}  // namespace plywise::search
