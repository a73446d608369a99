#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "cli/text_view.hpp"
#include "core/text.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

ExitStatus run_convert(const Arguments& arguments) {
  const std::string in = arguments.text("IN").value();
  const std::string out = arguments.text("OUT").value();
  if (out == "-" && arguments.has("--json")) throw InputError("with --json, OUT must be a file");
  const auto index = arguments.number("--index", 1, UINT64_MAX);
  RecordWriter writer(out, write_options(arguments));
  std::uint64_t games = 0;
  std::error_code unknown;
  const bool is_in_place = std::filesystem::equivalent(in, out, unknown);
  if (is_in_place && index) throw InputError("with --index, OUT must be a file other than IN");
  // The first reports wait for a good game, as a file without one gets a single message.
  constexpr std::size_t most_kept = 1000;
  std::vector<std::string> errors;
  const auto on_error = [&](std::uint64_t /*number*/, const InputError& error) {
    stop_if_interrupted();
    // A game that could not be read must not be lost with the file that it is in.
    if (is_in_place) throw InputError(error.what());
    if (games > 0) note(error.what());
    if (errors.size() < most_kept) {
      errors.emplace_back(error.what());
    } else if (games == 0) {
      throw InputError(fmt::format("{}; and the next {} games are bad", errors.front(), most_kept));
    }
  };
  const auto on_record = [&](std::uint64_t /*number*/, const Record& record) {
    stop_if_interrupted();
    writer.write(record);
    if (++games == 1) std::for_each(errors.begin(), errors.end(), note);
    return true;
  };
  read_records(in, on_record,
               {arguments.text("--game"), on_error, arguments.text("--encoding"), index});
  if (games == 0) throw InputError(errors.front());

  for (const std::string& lost : writer.finish())
    note(fmt::format("{} cannot hold {}", quote(out), lost));
  if (out != "-") {
    print(arguments.has("--json")
              ? views::convert_json(games, errors)
              : fmt::format("wrote {} to {}\n", counted(games, "game"), quote(out)));
  }
  return errors.empty() ? done : bad_input;
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Game records from one format to another",
      {{"IN", "FILE", "PGN, XQF, DhtmlXQ, SGF, Piskvork's .psq, JSON, lists of moves, or a shard"},
       {"OUT", "FILE", ".pgn, .sgf, .psq, .json, .jsonl or .txt; - prints JSON Lines"},
       {"--format", "F", "Of OUT, whatever its name"},
       notation_option(),
       encoding_option(),
       {"--index", "N", "Only the Nth game, from 1"}},
      {"convert game.psq game.sgf", "convert match.sgf third.psq --index 3"},
      run_convert};
}

}  // namespace plywise::cli
