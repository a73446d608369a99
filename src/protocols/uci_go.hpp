// The `go` command of UCI and of UCCI.
#pragma once

#include <span>

#include "plywise/player.hpp"

namespace plywise::protocols {

struct Go {
  /// `unit` is what UCCI's times are in, and `overhead` is kept back from each. Throws InputError.
  Go(std::span<const std::string_view> words, const Game& game, std::chrono::milliseconds unit,
     std::chrono::milliseconds overhead);

  BestOptions options;
  std::optional<std::chrono::milliseconds> move_time;
  std::optional<std::uint64_t> nodes;
  std::optional<int> perft;
  bool ponders;
  /// It has no limit, and answers only when it is told to stop.
  bool is_endless;
};

}  // namespace plywise::protocols
