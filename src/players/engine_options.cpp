#include "players/engine_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/gomoku/engine/amounts.hpp"
#include "games/gomoku/engine/nnue.hpp"
#include "games/kinarow/state.hpp"
#include "games/xiangqi/engine/amounts.hpp"
#include "games/xiangqi/engine/evaluation.hpp"
#include "platform/files.hpp"

namespace plywise::detail {
namespace {

std::optional<search::Parameter> named(const std::vector<search::Parameter>& parameters,
                                       std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &search::Parameter::name);
  return found == parameters.end() ? std::nullopt : std::optional(*found);
}

int read_amount(const std::string& name, std::string_view value) {
  auto parameter = named(search::parameters_of<gomoku::Amounts>(), name);
  if (!parameter) parameter = named(search::parameters_of<xiangqi::Amounts>(), name);
  if (!parameter) {
    throw InputError(
        fmt::format("engine has no option {}; it has level, depth, nodes, threads, hash, weights, "
                    "network, and those that `plywise parameters` lists",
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
    if (weights->game() == "gomoku") {
      gomoku::network_from(*weights);
    } else {
      [[maybe_unused]] const xiangqi::Evaluation fits(*weights);
    }
    return weights;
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

/// Every rule and size of Gomoku shares one engine.
std::string engine_family(const Game& game) {
  return is_kinarow(game) || game.name() == "xiangqi" ? game.name() : "gomoku";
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
  } else if (key == "depth") {
    settings.depth = whole(deepest_search);
  } else if (key == "threads") {
    settings.threads = whole(Meter::most_threads);
  } else if (key == "hash") {
    settings.hash_mb = whole(1 << 18);
  } else if (key == "nodes") {
    settings.nodes = parse_whole(value, "the engine's nodes", 1, INT64_MAX);
  } else if (key == "weights") {
    settings.weights = read_weights(std::string(value));
  } else if (key == "network") {
    settings.uses_network = read_switch(key, value);
  } else {
    const int amount = read_amount(key, value);
    settings.tuning[key] = amount;
  }
}

std::vector<search::Parameter> engine_parameters(const Game& game) {
  const std::string family = engine_family(game);
  if (family == "xiangqi") return search::parameters_of<xiangqi::Amounts>();
  if (family == "gomoku") return search::parameters_of<gomoku::Amounts>();
  return {};
}

void check_settings(const EngineSettings& settings, const Game& game) {
  if (settings.weights && settings.weights->game() != engine_family(game)) {
    throw InputError(
        fmt::format("the weights are for {}, not {}", settings.weights->game(), game.name()));
  }
  for (const auto& [name, value] : settings.tuning) {
    if (!named(engine_parameters(game), name))
      throw InputError(fmt::format("the option {} is not for {}", name, game.name()));
  }
}

}  // namespace plywise::detail
