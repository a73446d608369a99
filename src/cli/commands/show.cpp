#include "cli/common_options.hpp"
#include "cli/text_view.hpp"
#include "core/text.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::string spelled_moves(Game game, const std::string& notation) {
  std::vector<std::string> moves = game.moves();
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    game.undo();
    *move = game.spell(*move, notation);
  }
  return joined(moves);
}

std::string game_text(const Game& game, Style style, const std::string& notation) {
  // A large board has too many points to list.
  const bool is_small = game.board().row_names.empty();
  std::vector<std::vector<std::string>> rows;
  if (game.position().size() < 100) rows.push_back({"position", game.position()});
  if (!game.moves().empty()) rows.push_back({"moves", spelled_moves(game, notation)});
  if (const auto outcome = game.outcome(); !outcome) {
    rows.push_back({"legal", is_small ? joined(game.legal_moves())
                                      : counted(game.legal_moves().size(), "move")});
  } else if (!outcome->line.empty()) {
    rows.push_back({"line", joined(outcome->line)});
  }
  if (!game.forbidden_moves().empty())
    rows.push_back({"forbidden (#)", joined(game.forbidden_moves())});
  return heading(game, is_small ? Labels() : move_labels(game), style) + draw_table(rows);
}

ExitStatus run_show(const Arguments& arguments) {
  const Context context(arguments);
  print(context.json ? views::game_json(context.game)
                     : game_text(context.game, context.style,
                                 arguments.text("--notation").value_or("coordinates")));
  return done;
}

}  // namespace

Command show_command() {
  std::vector<Option> options = record_options();
  options.push_back(notation_option());
  return {"show",
          "A position as plywise reads it, with its legal moves or its outcome",
          options,
          {"show --moves \"4 0 8\"", "show --game renju --moves h8i9j10",
           "show --game xiangqi --moves \"C2=5 H8+7\" --pieces chinese --notation chinese",
           "show --position \"[1,0,0,0,-1,0,0,0,0]\" --coding x=1,o=-1,empty=0"},
          run_show,
          false,
          "--seed --threads --memory --time --quiet"};
}

}  // namespace plywise::cli
