#include "core/call.hpp"
#include "core/race.hpp"
#include "games/kinarow/solver/oracle.hpp"
#include "games/kinarow/state.hpp"
#include "plywise/exact.hpp"

namespace plywise {
namespace {

MoveQuality quality_of(const exact::Verdict& move, const exact::Verdict& best) {
  if (move == best) return MoveQuality::best;
  if (move.result != best.result) return MoveQuality::blunder;
  return best.result == Result::win ? MoveQuality::slower_win : MoveQuality::faster_loss;
}

}  // namespace

std::string_view to_string(MoveQuality quality) {
  switch (quality) {
    case MoveQuality::best:
      return "best";
    case MoveQuality::slower_win:
      return "slower_win";
    case MoveQuality::faster_loss:
      return "faster_loss";
    case MoveQuality::blunder:
      break;
  }
  return "blunder";
}

Solution solve(const Game& game, const Budget& budget) {
  const kinarow::Position& position = detail::kinarow_position(game);
  detail::Call call(budget);
  kinarow::Oracle oracle(position.geometry(), call.memory);

  Solution answer = race(call.meter, [&](Worker& worker) {
    const exact::Verdict best = oracle.verdict(position, worker);
    Solution solution{best.result, best.plies, {}, {}, 0};
    for (const kinarow::Cell cell : position.legal_moves()) {
      const exact::Verdict verdict = oracle.verdict(position, cell, worker);
      const std::string move = std::to_string(cell);
      solution.moves.push_back({move, verdict.result, verdict.plies, quality_of(verdict, best)});
      if (verdict.result == best.result) solution.best.push_back(move);
    }
    return solution;
  });
  answer.nodes = call.meter.nodes();
  return answer;
}

}  // namespace plywise
