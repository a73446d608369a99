#include "cli/common_options.hpp"
#include "cli/text_view.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::string game_text(const Game& game, bool colour) {
  std::vector<std::vector<std::string>> rows{{"position", game.position()}};
  if (!game.moves().empty()) rows.push_back({"moves", joined(game.moves())});
  if (const auto outcome = game.outcome(); !outcome) {
    rows.push_back({"legal", joined(game.legal_moves())});
  } else if (outcome->winner) {
    rows.push_back({"line", joined(outcome->line)});
  }
  return heading(game, {}, colour) + draw_table(rows);
}

ExitStatus run(const Arguments& arguments) {
  const Context context(arguments);
  print(context.json ? views::game_json(context.game) : game_text(context.game, context.colour));
  return done;
}

}  // namespace

Command show_command() {
  return {"show",
          "A position as plywise reads it, with its legal moves or its outcome",
          {},
          {"show --moves \"4 0 8\"",
           "show --position \"[1,0,0,0,-1,0,0,0,0]\" --coding x=1,o=-1,empty=0"},
          run};
}

}  // namespace plywise::cli
