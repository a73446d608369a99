#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/text_view.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::vector<std::string> row_of(std::string name, const Tally& tally) {
  std::vector row{std::move(name), tally.positions.get_str(), tally.canonical.get_str(),
                  tally.games.get_str()};
  if (tally.first_wins && tally.second_wins) {
    row.insert(row.end(), {tally.first_wins->get_str(), tally.second_wins->get_str()});
  }
  return row;
}

std::string counts_text(const Game& game, const Counts& counts) {
  std::vector<std::vector<std::string>> rows{
      {"stones", "positions", "up to symmetry", "games that end"}};
  if (counts.first_wins)
    rows.front().insert(rows.front().end(), {"classes X wins", "classes O wins"});
  int stones = counts.stones;
  for (const Tally& tally : counts.by_ply) rows.push_back(row_of(std::to_string(stones++), tally));
  rows.push_back(row_of("all", counts));
  return fmt::format("{}, from {}, {}\n\n{}", game.name(), game.position(), status(game),
                     draw_table(rows));
}

ExitStatus run_count(const Arguments& arguments) {
  const Context context(arguments);
  const CountOptions options{arguments.small_number("--depth", 0, 1000), arguments.has("--solved")};
  const Counts counts = count(context.game, options, context.budget);
  print(context.json ? views::counts_json(context.game, counts)
                     : counts_text(context.game, counts));
  return done;
}

ExitStatus run_perft(const Arguments& arguments) {
  const Context context(arguments);
  const auto depth = arguments.small_number("--depth", 0, 1000);
  if (!depth) throw InputError("perft needs --depth N");
  const std::uint64_t nodes = perft(context.game, *depth, context.budget);
  print(context.json ? views::perft_json(context.game, *depth, nodes)
                     : fmt::format("depth {}: {} nodes\n", *depth, nodes));
  return done;
}

}  // namespace

Command count_command() {
  return {"count",
          "How many positions and complete games follow from a position",
          {{"--depth", "N", "Count only what N more moves can reach"},
           {"--solved", "", "Also count the classes that each side wins with best play"}},
          {"count --game mnk:4,4,4", "count --solved"},
          run_count,
          false,
          drawing_flags + "--seed"};
}

Command perft_command() {
  return {"perft",
          "The number of move sequences of a given length",
          {{"--depth", "N", "Their length in plies"}},
          {"perft --depth 9"},
          run_perft,
          false,
          drawing_flags + "--seed --threads --memory"};
}

}  // namespace plywise::cli
