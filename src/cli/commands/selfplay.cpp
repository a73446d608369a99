#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "cli/text_view.hpp"
#include "core/text.hpp"
#include "players/player_spec.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

std::string tally_text(const SelfPlayResult& result) {
  return fmt::format("{}, {}, {}", counted(result.shards, "shard"), counted(result.games, "game"),
                     counted(result.positions, "position"));
}

ExitStatus run_selfplay(const Arguments& arguments) {
  const Context context(arguments, "gomoku");
  const auto folder = arguments.text("--out");
  if (!folder) throw InputError("selfplay needs --out FOLDER");
  SelfPlayOptions options;
  options.games = arguments.number("--games", 1, UINT32_MAX).value_or(options.games);
  options.shard_games = arguments.number("--shard-games", 1, 100'000)
                            .value_or(std::min(options.games, options.shard_games));
  options.first_shard =
      arguments.number("--first-shard", 0, (options.games - 1) / options.shard_games).value_or(0);
  options.nodes = arguments.number("--nodes", 1, INT64_MAX).value_or(options.nodes);
  options.engine = context.player("--player", "engine").spec().options;
  options.seed = context.seed.value_or(0);
  options.resign = arguments.small_number("--resign", 1, 30'000);
  options.max_plies = arguments.small_number("--max-plies", 1, UINT16_MAX);
  options.concurrency = arguments.small_number("--concurrency", 1, 256).value_or(1);
  options.on_shard = [&](const SelfPlayResult& so_far) {
    if (!arguments.has("--quiet")) show_status(tally_text(so_far));
  };
  options.on_shard({});  // The usual line of progress would give the games as nodes.
  const SelfPlayResult result = self_play(context.game, *folder, options, context.budget);
  print(context.json ? views::self_play_json(context.game, result)
                     : fmt::format("{} in {}\n", tally_text(result), quote(*folder)));
  return done;
}

}  // namespace

Command selfplay_command() {
  return {"selfplay",
          "The engine's games against itself, as shards for training",
          {{"--out", "FOLDER", "Where the shards go. Those already there are kept and counted"},
           {"--games", "N", "At least this many games, in whole shards (default 1000)"},
           {"--shard-games", "N", "Games in a shard (default 200)"},
           {"--first-shard", "N", "Leave out the shards before this one, from 0"},
           {"--nodes", "N", "For each move (default 20000)"},
           {"--option", "NAME=VALUE...", "For the engine, such as weights=FILE; may be repeated"},
           {"--resign", "SCORE", "A side resigns once both engines put it this far behind"},
           {"--max-plies", "N", "A game that lasts this long is left there, and stored as a draw"},
           {"--concurrency", "N", "Games at once (default 1)"}},
          {"selfplay --game gomoku --out games --games 4 --nodes 2000"},
          run_selfplay,
          false,
          drawing_flags + "--position-file --position --coding --to-move --threads"};
}

}  // namespace plywise::cli
