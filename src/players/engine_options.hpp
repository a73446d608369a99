// What our engine can be told by name.
#pragma once

#include <optional>

#include "plywise/budget.hpp"
#include "plywise/game.hpp"
#include "search/levels.hpp"
#include "search/request.hpp"

namespace plywise::detail {

using search::top_level;
constexpr int deepest_search = 1000;

struct EngineSettings {
  std::optional<int> level{};
  /// In place of a level.
  std::optional<int> elo{};
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<std::uint64_t> soft_nodes{};
  std::optional<int> threads{};
  std::optional<std::size_t> hash_mb{};
  search::Tuning tuning{};
  std::shared_ptr<const nn::Weights> weights{};
  bool uses_network = true;
  std::optional<Tablebases> tablebases{};

  [[nodiscard]] bool is_weakened() const { return elo || level.value_or(top_level) < top_level; }
};

/// Throws InputError. `weights` reads the file that it names.
void read_engine_option(EngineSettings& settings, std::string_view name, std::string_view value);

/// The amounts of this game's search that are engine options too.
std::vector<search::Parameter> engine_parameters(const Game& game);

/// What a player's level and options ask of a search, before any limit of the call.
search::Request request_for(const Game& game, const EngineSettings& settings, std::uint64_t seed);

/// The settings must have weights.
std::uint32_t checksum_of_weights(const EngineSettings& settings);

/// Throws InputError if a setting is for another game.
void check_settings(const EngineSettings& settings, const Game& game);

}  // namespace plywise::detail
