// The options that every command takes, and those that several share.
#pragma once

#include <optional>
#include <vector>

#include "cli/command.hpp"
#include "plywise/plywise.hpp"

namespace plywise::cli {

std::vector<Option> common_options();
std::vector<Option> policy_options();
Option rewards_option();

/// The common options, read and checked. Throws InputError.
struct Context {
  explicit Context(const Arguments& given);

  /// The player that an option names, or `fallback`.
  [[nodiscard]] Player player(const std::string& option, std::string_view fallback) const;

  const Arguments& arguments;
  Game game;
  Budget budget;
  Rewards rewards;
  std::optional<std::uint64_t> seed;
  bool json;
  bool colour;
};

std::optional<Side> side_option(const Arguments& arguments, const std::string& name);

}  // namespace plywise::cli
