// What Yixin-Board adds to the Gomocup protocol: blocked points, and its own ways of being told of
// a search and of Swap2.
#pragma once

#include <set>

#include "plywise/player.hpp"
#include "protocols/gomocup_board.hpp"
#include "protocols/inbox.hpp"

namespace plywise::protocols {

/// The points where the engine has been told not to play. They last until they are reset.
class BlockedPoints {
 public:
  /// `yxblock`, `yxblockpath`, and their `undo` and `reset`.
  void obey(const std::string& name, const std::vector<std::string>& points);

  /// The legal moves that are left, or none if nothing is blocked. Throws InputError if all are.
  [[nodiscard]] std::vector<std::string> allowed(const GomocupBoard& board, const Game& game) const;

 private:
  std::set<std::string> points_;
  /// A point is blocked after the moves that come before it.
  std::set<std::vector<std::string>> paths_;
};

/// The lines that draw a finished depth on its board. `shown` has a bit for the best point, and
/// one for each line's score.
std::vector<std::string> yixin_progress(const GomocupBoard& board, const BestMove& best, int shown);

/// The answer to `yxswap2step1`, 2 or 3, given the points that the engine places.
std::vector<std::string> yixin_swap2(int step, std::vector<std::string> points);

}  // namespace plywise::protocols
