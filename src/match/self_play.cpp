#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "api/records.hpp"
#include "core/call.hpp"
#include "core/text.hpp"
#include "match/journal.hpp"
#include "match/openings.hpp"
#include "match/practice.hpp"
#include "platform/files.hpp"
#include "players/player_spec.hpp"

namespace plywise {
namespace {

Player engine_for(const SelfPlayOptions& options) {
  auto settings = options.engine;
  for (const auto& [name, value] : settings) {
    if (lower_case(name) == "nodes" || lower_case(name) == "threads")
      throw InputError(fmt::format("self-play sets the engine's {} itself", lower_case(name)));
  }
  settings.insert(settings.end(), {{"nodes", std::to_string(options.nodes)}, {"threads", "1"}});
  return Player("engine", PlayerOptions{.engine = settings});
}

/// Weights are named by their checksum, as their file may be anywhere.
std::string settings_text(const SelfPlayOptions& options, const Player& engine) {
  std::string text;
  for (const auto& [name, value] : options.engine) {
    text += lower_case(name) == "weights"
                ? fmt::format(", weights {:08x}", detail::checksum_of_weights(engine.spec().engine))
                : fmt::format(", {} {}", lower_case(name), value);
  }
  if (options.resign) text += fmt::format(", resign {}", *options.resign);
  if (options.max_plies) text += fmt::format(", at most {} plies", *options.max_plies);
  return text;
}

std::vector<Record> play_shard(const Game& start, const Player& engine,
                               const SelfPlayOptions& options, std::uint64_t shard,
                               const Budget& budget, Meter& meter) {
  Random random(mixed(mixed(options.seed) + shard));
  std::vector<Record> records(static_cast<std::size_t>(options.shard_games));
  MatchOptions games{.games = options.shard_games,
                     .swap_sides = false,
                     .seed = random.next(),
                     .on_game =
                         [&](const PlayedGame& played) {
                           meter.add_nodes(1);
                           records[static_cast<std::size_t>(played.number - 1)] = record_of(played);
                         },
                     .concurrency = options.concurrency,
                     .resign = options.resign};
  while (games.openings.size() < options.shard_games) {
    meter.check();
    games.openings.push_back(opening_for_self_play(start, random));
  }
  // The limits and the clock are those of the whole run, so they do not start again with a shard.
  practise(start, engine, games, {options.max_plies},
           {.threads = budget.threads,
            .memory_mb = budget.memory_mb,
            .stop = budget.stop,
            .progress = [&](const Progress&) { meter.check(); },
            // A shard must not depend on what this machine happens to have in its cache.
            .tablebases = budget.tablebases.value_or(Tablebases("none"))});
  return records;
}

}  // namespace

SelfPlayResult self_play(const Game& start, const std::string& folder,
                         const SelfPlayOptions& options, const Budget& budget) {
  if (options.games == 0 || options.shard_games == 0 || options.nodes == 0) {
    throw InputError("self-play needs at least one game, one game to a shard and one node");
  }
  if (options.max_plies.value_or(1) < 1)
    throw InputError("a game must be allowed at least one ply");
  detail::check_has_records(start);
  if (const Record opening = detail::record_of(start); opening.position || opening.to_move) {
    throw InputError("self-play starts from the usual position, or from moves played in it");
  }
  if (start.outcome()) throw InputError("the game is already over");
  const Player engine = engine_for(options);
  engine.spec().check_plays(start);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw InputError(fmt::format("cannot make the folder {}: {}", quote(folder), error.message()));

  Call call(budget);
  SelfPlayResult result;
  for (std::uint64_t shard = options.first_shard; shard * options.shard_games < options.games;
       ++shard) {
    call.meter.check();
    const std::string path = fmt::format("{}/{:06}.shard", folder, shard);
    const std::string event = fmt::format(
        "self-play of {}, {} nodes a move, seed {}, shard {} of {} games{}", start.name(),
        options.nodes, options.seed, shard, options.shard_games, settings_text(options, engine));
    if (!std::filesystem::exists(path)) {
      std::vector<Record> records = play_shard(start, engine, options, shard, budget, call.meter);
      records.front().tags.emplace_back("event", event);
      OutputFile file(path);
      file.stream() << detail::shard_bytes(records);
      file.commit();
    }
    read_records(path, [&](std::uint64_t /*number*/, const Record& record) {
      if (record.tag("event") != event)
        throw InputError(fmt::format("{} is not {}; use another folder", quote(path), event));
      ++result.games;
      for (const RecordedMove& move : record.moves) result.positions += move.score ? 1U : 0U;
      return true;
    });
    ++result.shards;
    if (options.on_shard) options.on_shard(result);
  }
  return result;
}

}  // namespace plywise
