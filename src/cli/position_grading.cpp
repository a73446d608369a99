#include "cli/position_grading.hpp"

#include <fmt/format.h>

#include "api/position_file.hpp"
#include "cli/solution_text.hpp"
#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "players/exact_answers.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::vector<std::string> tally_row(const std::string& name, const MistakeTally& tally) {
  const auto percent = [](const Rational& share) {
    return fmt::format("{:.1f}%", 100 * share.get_d());
  };
  return {name,
          std::to_string(tally.positions),
          std::to_string(tally.blunders),
          std::to_string(tally.inaccuracies),
          percent(views::good_share(tally)),
          percent(views::perfect_share(tally))};
}

std::string stages_text(const PositionGrade& grade) {
  constexpr std::size_t stage = 7;
  std::vector<std::vector<std::string>> rows{
      {"stones", "positions", "blunders", "inaccuracies", "good", "perfect"}};
  for (std::size_t from = 0; from < grade.by_stones.size(); from += stage) {
    MistakeTally sum;
    for (std::size_t stones = from; stones < std::min(from + stage, grade.by_stones.size());
         ++stones) {
      sum.positions += grade.by_stones[stones].positions;
      sum.blunders += grade.by_stones[stones].blunders;
      sum.inaccuracies += grade.by_stones[stones].inaccuracies;
    }
    if (sum.positions > 0)
      rows.push_back(tally_row(fmt::format("{} to {}", from, from + stage - 1), sum));
  }
  rows.push_back(tally_row("all", grade));
  return draw_table(rows);
}

std::string position_grade_text(const Context& context, const PositionGrade& grade) {
  std::string text = fmt::format(
      "{} on {} of {}. Each move is judged exactly; the figures are of these positions "
      "alone.\n\n{}\n"
      "A good move keeps the result, and a perfect one also wins soonest or loses latest.\n",
      grade.player, counted(grade.positions, "position"), context.game.name(), stages_text(grade));
  if (!grade.worst.empty()) text += "\nIts worst mistakes:\n";
  for (const auto& [game, number, played, best] : grade.worst) {
    text += fmt::format(
        "\nLine {}: {} played {} (?), a {}, where {} (!) is a {}.\n\n{}", number,
        game.side_name(game.to_move()), played.move, move_result(played), best.move,
        move_result(best),
        draw_board(game, {{played.move, {"?", Tone::bad}}, {best.move, {"!", Tone::good}}},
                   context.style));
  }
  return text;
}

}  // namespace

ExitStatus grade_positions(const Context& context, const Player& player, const std::string& path) {
  const Arguments& arguments = context.arguments;
  refuse_a_position_beside("--positions", arguments);
  for (const char* option : {"--opponent", "--seat", "--max-regret", "--report", "--boards"}) {
    if (arguments.has(option))
      throw InputError(
          fmt::format("{} is for a grade of the whole game, not of --positions", option));
  }
  const bool must_be_flawless = arguments.choice("--require", {"flawless"}).has_value();
  detail::exact_answers(context.game);
  player.spec().check_plays(context.game);

  PositionGrader grader(player, {arguments.number("--top", 0, 10000).value_or(3), context.seed});
  std::vector<std::string> errors;
  detail::read_position_file(
      path, context.game.name(), arguments.text("--coding"), [&](const detail::PositionLine& line) {
        stop_if_interrupted();
        if (line.game && !line.game->outcome()) {
          grader.add(*line.game, context.budget, line.number);
          return;
        }
        note(errors.emplace_back(fmt::format("line {}: {}", line.number,
                                             line.game ? "the game is already over" : line.fault)));
      });
  stop_if_interrupted();
  const PositionGrade& grade = grader.grade();
  if (grade.positions == 0) throw InputError(quote(path) + " has no position to grade");

  std::vector<std::string> failed;
  if (must_be_flawless && grade.blunders > 0)
    failed.push_back("it blundered in " + counted(grade.blunders, "position"));
  print(context.json ? views::position_grade_json(context.game, grade, errors, failed)
                     : position_grade_text(context, grade));
  for (const std::string& failure : failed) note("check failed: " + failure);
  if (!failed.empty()) return check_failed;
  return errors.empty() ? done : bad_input;
}

}  // namespace plywise::cli
