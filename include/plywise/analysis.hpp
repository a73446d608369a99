// Where did a game go wrong?
#pragma once

#include "plywise/player.hpp"
#include "plywise/record.hpp"

namespace plywise {

/// Scores are the engine's, for the side that makes the move.
struct AnalysedMove {
  std::string move;
  int score = 0;
  /// The engine's own choice in its place.
  Variation best;
  /// It gives up at least 15 points in a hundred of expected result.
  bool is_mistake = false;
};

struct Analysis {
  std::vector<AnalysedMove> moves;
  /// With the scores, and with a comment and a better line at each mistake.
  Record annotated;
};

/// The depth, and the budget's time and nodes, are for each position. Without any it takes 200 ms.
/// Throws InputError or BudgetExceeded.
Analysis analyse(const Record& record, std::optional<int> depth = {}, const Budget& budget = {});

}  // namespace plywise
