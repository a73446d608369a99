#include <fmt/format.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/position_grading.hpp"
#include "cli/side_files.hpp"
#include "cli/terminal.hpp"
#include "cli/text_view.hpp"
#include "core/text.hpp"
#include "games/state.hpp"
#include "platform/files.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

/// The boards of a line, side by side, with each new stone as a capital.
std::string draw_line(Game game, const std::vector<std::string>& moves) {
  constexpr std::size_t screen_width = 96;
  const Board shape = game.board();
  const auto width = static_cast<std::size_t>(shape.width);
  const std::size_t across =
      std::max<std::size_t>(1, screen_width / std::max<std::size_t>(2 * width + 3, 9));
  std::string text;
  for (std::size_t from = 0; from < moves.size(); from += across) {
    std::vector<std::vector<std::string>> rows(static_cast<std::size_t>(shape.height) + 1);
    for (std::size_t ply = from; ply < std::min(moves.size(), from + across); ++ply) {
      const std::string mover = game.side_name(game.to_move());
      const std::string landing = game.state().squares_of(moves[ply]).to;
      game.play(moves[ply]);
      for (auto& row : rows) row.emplace_back();
      rows.front().back() = fmt::format("{} {}", mover, moves[ply]);
      std::size_t cell = 0;
      for (const Square& square : game.board().squares) {
        const std::string old = square.owner ? square.piece : ".";
        rows[1 + cell++ / width].back() += (square.name == landing ? mover : old) + " ";
      }
    }
    text += "\n" + draw_table(rows);
  }
  return text;
}

std::string blunder_table(const Game& game, const std::vector<Blunder>& blunders, bool reached) {
  std::vector<std::vector<std::string>> rows{{"board", "may play", "which", "right"}};
  if (reached) rows.front().insert(rows.front().end(), {"comes up", "cost"});
  for (const Blunder& blunder : blunders) {
    rows.push_back({blunder.position,
                    fmt::format("{} {}", game.side_name(blunder.to_move), joined(blunder.moves)),
                    harm_text(blunder.before, blunder.after), joined(blunder.best)});
    if (reached)
      rows.back().insert(rows.back().end(),
                         {percent_text(blunder.reach), to_decimal(blunder.cost)});
  }
  return draw_table(rows);
}

std::string seat_text(const Grade& grade, Side side, const SeatGrade& seat, Style style) {
  std::string text = fmt::format(
      "\nAs {}: {}\n", grade.start.side_name(side),
      painted({guarantee_text(seat), seat.guaranteed == Result::loss ? Tone::bad : Tone::good},
              style));
  text += draw_table({{"win", chance_text(seat.chances.win)},
                      {"draw", chance_text(seat.chances.draw)},
                      {"loss", chance_text(seat.chances.loss)},
                      {"value", exact_text(seat.value)},
                      {"optimum", exact_text(seat.optimal_value)},
                      {"regret", exact_text(seat.regret)},
                      {"boards", fmt::format("{} met, {} missing from its file, {} with a blunder",
                                             seat.boards, seat.missing, seat.blunders)}});
  if (seat.losing_line) {
    text += fmt::format("\nA shortest line that beats it: {}\n{}", joined(*seat.losing_line),
                        draw_line(grade.start, *seat.losing_line));
  }
  if (!seat.costliest.empty())
    text += "\nIts costliest blunders:\n" + blunder_table(grade.start, seat.costliest, true);
  return text;
}

std::string grade_text(const Grade& grade, Style style) {
  std::string text = fmt::format("{} against {} on {}, for rewards {}\n", grade.player,
                                 grade.opponent, grade.start.name(), rewards_text(grade.rewards));
  std::uint64_t reached = 0;
  for (const auto& [side, seat] : seats_of(grade)) {
    text += seat_text(grade, side, *seat, style);
    reached += seat->blunders;
  }
  if (!grade.positions || !grade.blunders) {
    return text +
           "\nOnly the boards that it can meet were examined; --boards all examines the rest.\n";
  }
  text += fmt::format("\nIt may blunder in {} of all {} unfinished positions.\n", *grade.blunders,
                      *grade.positions);
  if (grade.unreached.empty()) return text;
  return text + fmt::format("It never meets {} of those, such as:\n{}", *grade.blunders - reached,
                            blunder_table(grade.start, grade.unreached, false));
}

std::vector<std::string> failed_checks(const Grade& grade, std::optional<std::size_t> required,
                                       const std::optional<Rational>& most_regret) {
  std::vector<std::string> failed;
  for (const auto& [side, seat] : seats_of(grade)) {
    if (required == 0 && seat->losing_line) {
      failed.push_back(fmt::format("as {} it can be beaten, by {}", grade.start.side_name(side),
                                   joined(*seat->losing_line)));
    }
    if (required == 1 && seat->blunders > 0) {
      failed.push_back(fmt::format("as {} it may blunder on {}", grade.start.side_name(side),
                                   counted(seat->blunders, "board")));
    }
    if (most_regret && seat->regret > *most_regret) {
      failed.push_back(fmt::format("as {} its regret is {}, above {}", grade.start.side_name(side),
                                   to_decimal(seat->regret), to_decimal(*most_regret)));
    }
  }
  return failed;
}

ExitStatus run_grade(const Arguments& arguments) {
  const Context context(arguments);
  if (!arguments.has("--player"))
    throw InputError("grade needs --player, such as --player file:q_table.json");
  const Player player = context.player("--player", "");
  if (const auto path = arguments.text("--positions"))
    return grade_positions(context, player, *path);
  const auto boards = arguments.choice("--boards", {"met", "all"});
  const GradeOptions options{context.rewards,
                             context.player("--opponent", "random"),
                             side_option(arguments, "--seat", context.game),
                             boards ? std::optional(*boards == 1) : std::nullopt,
                             arguments.number("--top", 0, 10000).value_or(10),
                             context.seed};
  const auto required = arguments.choice("--require", {"unbeatable", "flawless"});
  const auto most_regret = arguments.rational("--max-regret");
  if (most_regret && *most_regret < 0) throw InputError("--max-regret cannot be negative");
  std::optional<OutputFile> report;
  if (arguments.text("--report") == "-") throw InputError("--report needs a file");
  if (const auto path = arguments.text("--report")) report.emplace(*path);

  const Grade result = grade(context.game, player, options, context.budget);
  const ExitStatus written = write_side_file([&] {
    if (!report) return;
    report->stream() << report_html(result);
    report->commit();
  });
  const auto failed = failed_checks(result, required, most_regret);
  print(context.json ? views::grade_json(result, failed) : grade_text(result, context.style));
  for (const std::string& failure : failed) note("check failed: " + failure);
  return failed.empty() ? written : check_failed;
}

}  // namespace

Command grade_command() {
  return {
      "grade",
      "How good a player is, exactly: its chances, its regret and the line that beats it",
      {{"--player", "PLAYER", "file:PATH, cmd:COMMAND or a built-in player"},
       {"--positions", "FILE", "Ask it once about the position on each line, and judge its moves"},
       {"--opponent", "PLAYER", "Any player (default random)"},
       rewards_option(),
       {"--seat", "SIDE", "Grade only this seat"},
       {"--require", "CHECK", "Exit with 1 unless it is unbeatable, or flawless (never blunders)"},
       {"--max-regret", "R", "Exit with 1 if its regret in a seat is above R"},
       {"--report", "FILE", "Write an HTML page with boards and charts"},
       {"--boards", "all|met", "Look for blunders on every board, or on those it can meet"},
       {"--top", "N", "How many blunders to list (default 10, or 3 with --positions)"}},
      {"grade --player shortcut --report shortcut.html",
       "grade --player rules --require unbeatable",
       "grade --player epsilon:0.05 --opponent perfect --json"},
      run_grade,
      true,
      "--pieces"};
}

}  // namespace plywise::cli
