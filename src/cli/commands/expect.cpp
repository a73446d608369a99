#include <fmt/format.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/text_view.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

Labels value_labels(const Expectation& expectation) {
  Labels labels;
  for (const ExpectedMove& move : expectation.moves) {
    std::string text = to_decimal(move.value, 3);
    if (text.ends_with("...")) text.resize(text.size() - 3);
    const bool best = std::count(expectation.best.begin(), expectation.best.end(), move.move) > 0;
    labels[move.move] = best ? Label{text + "*", Tone::good} : Label{text, Tone::plain};
  }
  for (const std::string& move : expectation.excluded) labels[move] = {"-", Tone::faint};
  return labels;
}

std::string move_table(const Expectation& expectation) {
  const bool opponent_moves = expectation.best.empty();
  std::vector<std::vector<std::string>> rows{{"move", "value", opponent_moves ? "played" : ""}};
  for (const ExpectedMove& move : expectation.moves) {
    rows.push_back({move.move, exact_text(move.value),
                    move.probability ? chance_text(*move.probability) : ""});
  }
  return draw_table(rows);
}

std::string expectation_text(const Context& context, const ExpectOptions& options,
                             const Expectation& expectation) {
  std::string text = heading(context.game, value_labels(expectation), context.style);
  text += fmt::format("{} plays best{} against {}, for rewards {}.\n",
                      context.game.side_name(expectation.agent),
                      options.never_lose ? ", keeping its perfect-play result," : "",
                      options.opponent.name(), rewards_text(options.rewards));
  text += draw_table({{"value", exact_text(expectation.value)},
                      {"win", chance_text(expectation.chances.win)},
                      {"draw", chance_text(expectation.chances.draw)},
                      {"loss", chance_text(expectation.chances.loss)}});
  if (expectation.moves.empty()) return text;
  text += expectation.best.empty()
              ? fmt::format("\nThe board shows what each move of the opponent leaves {}.\n",
                            context.game.side_name(expectation.agent))
              : fmt::format("\nBest move{} (*): {}\n", options.best_only ? "" : "s",
                            joined(expectation.best));
  if (!expectation.excluded.empty()) {
    text += fmt::format("Ruled out by --never-lose (-): {}\n", joined(expectation.excluded));
  }
  return text + move_table(expectation);
}

ExitStatus run_expect(const Arguments& arguments) {
  const Context context(arguments);
  const ExpectOptions options{context.rewards,
                              side_option(arguments, "--agent", context.game),
                              context.player("--opponent", "random"),
                              arguments.has("--never-lose"),
                              context.seed,
                              arguments.has("--best-only")};
  const Expectation expectation = expect(context.game, options, context.budget);
  print(context.json ? views::expectation_json(context.game, options, expectation)
                     : expectation_text(context, options, expectation));
  return done;
}

}  // namespace

Command expect_command() {
  return {"expect",
          "The exact expected reward of best play against a known opponent",
          {rewards_option(),
           {"--agent", "SIDE", "The side that plays best (default: the side to move)"},
           {"--opponent", "PLAYER", "random (default), perfect, epsilon:P, minimax, ..."},
           {"--never-lose", "", "Allow the agent only moves that keep its perfect-play result"},
           {"--best-only", "", "Value only the agent's first best move, which is much faster"}},
          {"expect --rewards 20,10,-20", "expect --agent o --rewards 20,0,-20 --never-lose",
           "expect --game mnk:4,4,4 --opponent epsilon:0.1"},
          run_expect,
          true,
          "--pieces"};
}

}  // namespace plywise::cli
