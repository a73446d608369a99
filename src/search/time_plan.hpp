// The clock manager.
#pragma once

#include <chrono>
#include <optional>

namespace plywise::search {

using Milliseconds = std::chrono::milliseconds;

struct TimePlan {
  /// No new depth is begun after this, when the best move is settled.
  Milliseconds usual;
  /// The search is cut off here.
  Milliseconds most;

  /// A share of what is `left` for the game, which gains `increment` after each move.
  static TimePlan from_clock(Milliseconds left, Milliseconds increment,
                             std::optional<int> moves_to_go = {});

  [[nodiscard]] TimePlan capped(Milliseconds limit) const;

  /// `steady_depths` is for how many depths the best move has stood, and `drop` how far the score
  /// has just fallen.
  [[nodiscard]] bool allows_another_depth(Milliseconds spent, int steady_depths, int drop) const;
};

}  // namespace plywise::search
