#include <fmt/format.h>

#include <filesystem>

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "cli/text_view.hpp"
#include "core/text.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::string analysis_text(const Analysis& analysis) {
  std::vector<std::vector<std::string>> rows{{"ply", "move", "score", ""}};
  for (const AnalysedMove& move : analysis.moves) {
    const std::string better = fmt::format("mistake: {} scores {}", joined(move.best.pv),
                                           to_string(move.best.score.value()));
    rows.push_back({std::to_string(rows.size()), move.move, std::to_string(move.score),
                    move.is_mistake ? better : ""});
  }
  return "Each score is for the side that made the move.\n" + draw_table(rows);
}

ExitStatus run(const Arguments& arguments) {
  const Record record =
      record_at(arguments.text("RECORD").value(),
                arguments.number("--index", 1, UINT64_MAX).value_or(1), arguments);
  Budget budget = read_budget(arguments);
  budget.nodes = arguments.number("--nodes", 1, INT64_MAX);
  const auto out = arguments.text("--out");
  std::error_code unknown;
  if (out == "-" ||
      (out && std::filesystem::equivalent(*out, arguments.text("RECORD").value(), unknown))) {
    throw InputError("--out must be a file other than the record, which may hold more games");
  }
  std::optional<RecordWriter> writer;
  if (out) {
    RecordWriter(*out, write_options(arguments))
        .write(record);  // A format that cannot hold it is refused before the work.
    writer.emplace(*out, write_options(arguments));
  }
  const Analysis analysis = analyse(record, arguments.small_number("--depth", 1, 1000), budget);
  if (writer) {
    writer->write(analysis.annotated);
    for (const std::string& lost : writer->finish())
      note(fmt::format("{} cannot hold {}", quote(*out), lost));
  }
  print(arguments.has("--json") ? views::analysis_json(analysis) : analysis_text(analysis));
  return done;
}

}  // namespace

Command analyse_command() {
  return {"analyse",
          "The engine's score after each move of a game, and its mistakes",
          {{"RECORD", "FILE", "A game in any format that convert reads"},
           {"--index", "N", "Which game of the file, from 1"},
           encoding_option(),
           {"--depth", "N", "For each position, in place of --time (default 200)"},
           {"--nodes", "N", "For each position"},
           {"--out", "FILE", "Write the game with scores and better lines: .pgn, .sgf or .json"},
           notation_option()},
          {"analyse game.psq --time 500 --out annotated.sgf"},
          run};
}

}  // namespace plywise::cli
