#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/solution_text.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::string solution_text(const Context& context, const Solution& solution) {
  const std::string top = heading(context.game, verdict_labels(solution), context.style);
  if (solution.moves.empty()) return top + "The game is over.\n";
  std::vector<std::vector<std::string>> rows{{"move", "result", "verdict"}};
  for (const SolvedMove& move : solution.moves) {
    rows.push_back({move.move, move_result(move), move_verdict(move, solution)});
  }
  return fmt::format("{}{}\n\n{}\n{}", top, verdict_legend,
                     solution_summary(context.game, solution), draw_table(rows));
}

ExitStatus run_solve(const Arguments& arguments) {
  const Context context(arguments);
  const Solution solution = solve(context.game, context.budget);
  print(context.json ? views::solution_json(context.game, solution)
                     : solution_text(context, solution));
  return done;
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "The result with perfect play, and a verdict on every move",
      {},
      {"solve --position x../.o./..x", "solve --game mnk:5,5,4", "solve --moves \"4 1\" --json"},
      run_solve,
      false,
      "--seed --pieces"};
}

}  // namespace plywise::cli
