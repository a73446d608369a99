#include "players/thinker.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "games/state.hpp"

namespace plywise::detail {

std::vector<std::string> Thinker::swap2(const Game& /*game*/, const BestOptions& /*options*/,
                                        const Budget& /*budget*/) {
  throw InputError("only an engine makes the choices of Swap2");
}

BestMove bare_move(const Game& game, const std::string& move) {
  BestMove best;
  best.move = move;
  best.pv = {move};
  const Game next = played(game, {&move, 1});
  if (const auto outcome = next.outcome(); outcome && outcome->winner == game.to_move())
    best.mate = 1;
  best.lines = {static_cast<const Variation&>(best)};
  return best;
}

void check_request(const Game& game, const BestOptions& options) {
  const std::vector<std::string> legal = game.legal_moves();
  for (const std::string& move : options.only) {
    if (std::ranges::count(legal, move) == 0)
      throw InputError(quote(move) + " is not a legal move");
  }
  if (legal.empty()) throw InputError("the game is already over, so there is no move to make");
  if (options.depth.value_or(1) < 1) throw InputError("the depth must be at least 1");
  if (options.multipv < 1) throw InputError("multipv must be at least 1");
  if (options.trace_depth.value_or(0) < 0) throw InputError("the trace depth cannot be negative");
}

}  // namespace plywise::detail
