#include "cli/common_options.hpp"
#include "cli/text_view.hpp"
#include "core/text.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::string game_text(const Game& game, bool colour) {
  // A large board has too many points to list.
  const bool is_small = game.board().column_names.empty();
  std::vector<std::vector<std::string>> rows;
  if (is_small) rows.push_back({"position", game.position()});
  if (!game.moves().empty()) rows.push_back({"moves", joined(game.moves())});
  if (const auto outcome = game.outcome(); !outcome) {
    rows.push_back({"legal", is_small ? joined(game.legal_moves())
                                      : counted(game.legal_moves().size(), "move")});
  } else if (!outcome->line.empty()) {
    rows.push_back({"line", joined(outcome->line)});
  }
  if (!game.forbidden_moves().empty())
    rows.push_back({"forbidden (#)", joined(game.forbidden_moves())});
  return heading(game, is_small ? Labels() : move_labels(game), colour) + draw_table(rows);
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
          record_options(),
          {"show --moves \"4 0 8\"", "show --game renju --moves h8i9j10",
           "show --position \"[1,0,0,0,-1,0,0,0,0]\" --coding x=1,o=-1,empty=0"},
          run};
}

}  // namespace plywise::cli
