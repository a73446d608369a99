// What each position of a game turned out to be worth: the target of TD(lambda) (Sutton, 1988).
#pragma once

#include <cmath>

#include "plywise/record.hpp"

namespace plywise {

/// The lambda-return runs from minus this, for a loss, to this.
constexpr int certain_win = 10'000;

/// For the mover before each move: an average of the scores from there on, in which each ply counts
/// `fading` times the one before. It sees further than the search did, and is less noisy than the
/// result. A lead of `scale` scores 73%.
///
/// The last score stands for the result, which it knows unless the game was cut short. Only if the
/// last move has none is the result itself used.
inline std::vector<int> lambda_return(const Record& record, double scale, double fading) {
  // Self-play starts from the usual position.
  const std::string last_enemy = record.moves.size() % 2 == 0 ? "first" : "second";
  const std::string winner = record.tag("result").value_or("draw");
  const int unless_drawn = winner == last_enemy ? 1 : -1;
  double worth = winner == "draw" ? 0 : unless_drawn;
  std::vector<int> worths(record.moves.size());
  for (std::size_t ply = worths.size(); ply-- > 0;) {
    worth = -worth;
    if (const auto score = record.moves[ply].score)
      worth =
          std::lerp(std::tanh(*score / (2 * scale)), worth, ply + 1 < worths.size() ? fading : 0);
    worths[ply] = static_cast<int>(certain_win * worth);
  }
  return worths;
}

}  // namespace plywise
