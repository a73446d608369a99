#include "players/engine_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/random.hpp"
#include "core/text.hpp"
#include "games/registry.hpp"
#include "nn/weights.hpp"
#include "platform/files.hpp"

namespace plywise::detail {
namespace {

std::optional<search::Parameter> named(const std::vector<search::Parameter>& parameters,
                                       std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &search::Parameter::name);
  return found == parameters.end() ? std::nullopt : std::optional(*found);
}

int read_amount(const std::string& name, std::string_view value) {
  std::optional<search::Parameter> parameter;
  for (const Descriptor* game : registry()) {
    if (!parameter && game->engine.parameters) parameter = named(game->engine.parameters(), name);
  }
  if (!parameter) {
    throw InputError(fmt::format(
        "engine has no option {}; it has level, elo, depth, nodes, soft_nodes, threads, hash, "
        "weights, network, tablebases, and those that `plywise parameters` lists",
        quote(name)));
  }
  const auto number = read_integer(trim(value));
  if (!number || *number < parameter->least || *number > parameter->most) {
    throw InputError(fmt::format("the engine's {} must be a whole number from {} to {}, not {}",
                                 name, parameter->least, parameter->most, quote(value)));
  }
  return static_cast<int>(*number);
}

std::shared_ptr<const nn::Weights> read_weights(const std::string& path) {
  const std::string bytes = read_file(path, nn::Weights::most_bytes);
  try {
    auto weights = std::make_shared<const nn::Weights>(bytes);
    for (const Descriptor* game : registry()) {
      if (game->family != weights->game() || !game->engine.check_weights) continue;
      game->engine.check_weights(*weights);
      return weights;
    }
    throw InputError(
        fmt::format("the weights are for {}, which has no network", quote(weights->game())));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", quote(path), error.what()));
  }
}

bool read_switch(std::string_view name, std::string_view value) {
  const std::string word = lower_case(trim(value));
  if (word == "on" || word == "true") return true;
  if (word == "off" || word == "false") return false;
  throw InputError(fmt::format("the engine's {} is on or off, not {}", name, quote(value)));
}

}  // namespace

void read_engine_option(EngineSettings& settings, std::string_view name, std::string_view value) {
  const std::string key = lower_case(name);
  const auto whole = [&](int most) {
    return static_cast<int>(
        parse_whole(value, "the engine's " + key, 1, static_cast<unsigned>(most)));
  };
  if (key == "level") {
    settings.level = whole(top_level);
    settings.elo.reset();
  } else if (key == "elo") {
    settings.elo = static_cast<int>(
        parse_whole(value, "the engine's elo", search::least_elo, search::most_elo));
    settings.level.reset();
  } else if (key == "depth") {
    settings.depth = whole(deepest_search);
  } else if (key == "threads") {
    settings.threads = whole(Meter::most_threads);
  } else if (key == "hash") {
    settings.hash_mb = whole(1 << 18);
  } else if (key == "nodes") {
    settings.nodes = parse_whole(value, "the engine's nodes", 1, INT64_MAX);
  } else if (key == "soft_nodes") {
    settings.soft_nodes = parse_whole(value, "the engine's soft_nodes", 1, INT64_MAX);
  } else if (key == "weights") {
    settings.weights = read_weights(std::string(value));
  } else if (key == "tablebases") {
    settings.tablebases = Tablebases(value);
  } else if (key == "network") {
    settings.uses_network = read_switch(key, value);
  } else {
    const int amount = read_amount(key, value);
    settings.tuning[key] = amount;
  }
}

std::vector<search::Parameter> engine_parameters(const Game& game) {
  const auto list = game.state().descriptor().engine.parameters;
  return list ? list() : std::vector<search::Parameter>();
}

search::Request request_for(const Game& game, const EngineSettings& settings, std::uint64_t seed) {
  const EngineFacts& facts = game.state().descriptor().engine;
  const double chance = static_cast<double>(mixed(~seed) % 1024) / 1024;
  const int number = settings.elo ? search::level_for(*settings.elo, facts.ratings, chance)
                                  : settings.level.value_or(top_level);
  const search::Level level = facts.levels.at(static_cast<std::size_t>(number - 1));
  return {.limits = {.nodes = settings.nodes, .soft_nodes = settings.soft_nodes},
          .depth = std::min(level.depth, settings.depth.value_or(level.depth)),
          .is_selective = !level.width,
          .noise = level.noise,
          .seed = seed,
          .width = level.width,
          .tuning = settings.tuning,
          .weights = settings.weights,
          .uses_network = settings.uses_network && !level.width};
}

std::uint32_t checksum_of_weights(const EngineSettings& settings) {
  return settings.weights->stated_checksum();
}

void check_settings(const EngineSettings& settings, const Game& game) {
  if (settings.weights && settings.weights->game() != game.state().descriptor().family) {
    throw InputError(
        fmt::format("the weights are for {}, not {}", settings.weights->game(), game.name()));
  }
  for (const auto& [name, value] : settings.tuning) {
    if (!named(engine_parameters(game), name))
      throw InputError(fmt::format("the option {} is not for {}", name, game.name()));
  }
}

}  // namespace plywise::detail
