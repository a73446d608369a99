#include "api/player_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/outside_players.hpp"
#include "core/chances.hpp"
#include "core/text.hpp"

namespace plywise {
namespace {

using detail::Method;
using detail::PlayerSpec;

constexpr std::array<std::pair<std::string_view, Method>, 10> methods{{
    {"random", Method::perfect},
    {"perfect", Method::perfect},
    {"epsilon", Method::perfect},
    {"solver", Method::solver},
    {"minimax", Method::minimax},
    {"alphabeta", Method::alphabeta},
    {"maxmin", Method::maxmin},
    {"rules", Method::rules},
    {"shortcut", Method::shortcut},
    {"expectimax", Method::expectimax},
}};

Rational read_epsilon(std::string_view text) {
  const std::string example = "epsilon:P needs a probability from 0 to 1, such as epsilon:0.1";
  Rational probability;
  try {
    probability = parse_rational(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", example, error.what()));
  }
  if (probability < 0 || probability > 1) {
    throw InputError(fmt::format("{}, not {}", example, quote(text)));
  }
  return probability;
}

PlayerSpec read_player(std::string_view text, const PlayerOptions& options) {
  const auto colon = text.find(':');
  const std::string kind = lower_case(text.substr(0, colon));
  const bool has_argument = colon != std::string_view::npos;
  const std::string_view argument = has_argument ? text.substr(colon + 1) : "";

  if (kind == "file" || kind == "cmd") {
    if (trim(argument).empty())
      throw InputError(
          fmt::format("{0}: needs a {1} after it", kind, kind == "cmd" ? "command" : "path"));
    return (kind == "file" ? detail::file_player : detail::program_player)(std::string(argument),
                                                                           options);
  }
  const auto* const found = std::find_if(methods.begin(), methods.end(),
                                         [&](const auto& entry) { return entry.first == kind; });
  if (found == methods.end()) {
    throw InputError(
        fmt::format("unknown player {}; the players are random, perfect, epsilon:P, solver, "
                    "minimax, alphabeta, "
                    "maxmin, rules, shortcut, expectimax, file:PATH and cmd:COMMAND",
                    quote(text)));
  }
  PlayerSpec spec{has_argument ? fmt::format("{}:{}", kind, trim(argument)) : kind, found->second,
                  kind == "random" ? 1 : 0, std::nullopt, in_lowest_terms(options.rewards)};
  if (kind == "epsilon") {
    spec.random_share = read_epsilon(argument);
  } else if (has_argument && spec.searches()) {
    spec.depth = static_cast<int>(
        parse_whole(argument, fmt::format("the depth of {}", kind), 1, detail::deepest_search));
  } else if (has_argument) {
    throw InputError(fmt::format("the player {} takes nothing after its name", kind));
  }
  return spec;
}

}  // namespace

void PlayerSpec::check_plays(const kinarow::Geometry& geometry) const {
  if (method == Method::shortcut && (geometry.width() != 3 || geometry.height() != 3)) {
    throw InputError(fmt::format("shortcut plays only on 3x3, not {}", geometry.name()));
  }
}

Player::Player(std::string_view name, const PlayerOptions& options)
    : Player(read_player(trim(name), options)) {}

Player::Player(std::string_view name, PolicyFunction function, const PlayerOptions& options)
    : Player(detail::function_player(std::string(name), std::move(function), options)) {}

Player::Player(PlayerSpec spec) : spec_(std::make_shared<const PlayerSpec>(std::move(spec))) {}

const std::string& Player::name() const {
  return spec_->name;
}

}  // namespace plywise
