#include "cli/solution_text.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace plywise::cli {

Labels verdict_labels(const Solution& solution) {
  Labels labels;
  for (const SolvedMove& move : solution.moves) {
    const bool wins = move.result == Result::win;
    labels[move.move] = move.plies ? Label{fmt::format("{}{}", wins ? 'W' : 'L', *move.plies),
                                           wins ? Tone::good : Tone::bad}
                                   : Label{"D", Tone::fair};
  }
  return labels;
}

std::string solution_summary(const Game& game, const Solution& solution) {
  std::vector<std::string> best;
  for (const SolvedMove& move : solution.moves) {
    if (move.quality == MoveQuality::best) best.push_back(move.move);
  }
  const std::string mover = game.side_name(game.to_move());
  if (!solution.plies) {
    return fmt::format("Result: draw with best play.\nMoves that hold the draw: {}\n",
                       joined(best));
  }
  if (solution.result == Result::win) {
    return fmt::format("Result: win for {} in {}, against any defence.\nFastest wins: {}\n", mover,
                       plies_text(*solution.plies), joined(best));
  }
  return fmt::format(
      "Result: loss for {} in {}. The position is already lost, whatever {} plays.\n"
      "Longest defences: {}\n",
      mover, plies_text(*solution.plies), mover, joined(best));
}

std::string move_result(const SolvedMove& move) {
  if (!move.plies) return "draw";
  return fmt::format("{} in {}", to_string(move.result), plies_text(*move.plies));
}

std::string move_verdict(const SolvedMove& move, const Solution& solution) {
  const int gap = std::abs(move.plies.value_or(0) - solution.plies.value_or(0));
  switch (move.quality) {
    case MoveQuality::slower_win:
      return fmt::format("slower win: still wins, {} later", plies_text(gap));
    case MoveQuality::faster_loss:
      return fmt::format("already lost: loses {} sooner", plies_text(gap));
    case MoveQuality::blunder:
      return "blunder: " + harm_text(solution.result, move.result);
    case MoveQuality::best:
      break;
  }
  if (solution.result == Result::loss) return "already lost: holds out longest";
  return solution.result == Result::win ? "best: the fastest win" : "best: holds the draw";
}

}  // namespace plywise::cli
