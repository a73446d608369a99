// What our engine can be told by name.
#pragma once

#include <optional>

#include "plywise/game.hpp"
#include "search/request.hpp"

namespace plywise::detail {

constexpr int top_level = 10;
constexpr int deepest_search = 1000;

struct EngineSettings {
  std::optional<int> level{};
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<int> threads{};
  std::optional<std::size_t> hash_mb{};
  search::Tuning tuning{};
  std::shared_ptr<const nn::Weights> weights{};
  bool uses_network = true;
};

/// Throws InputError. `weights` reads the file that it names.
void read_engine_option(EngineSettings& settings, std::string_view name, std::string_view value);

/// The amounts of this game's search that are engine options too.
std::vector<search::Parameter> engine_parameters(const Game& game);

/// Throws InputError if a setting is for another game.
void check_settings(const EngineSettings& settings, const Game& game);

}  // namespace plywise::detail
