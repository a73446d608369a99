// What a player's name means.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "games/kinarow/geometry.hpp"
#include "plywise/player.hpp"

namespace plywise::detail {

enum class Method : std::uint8_t {
  perfect,  // with `random_share`, this is `random` and `epsilon` too
  solver,
  minimax,
  alphabeta,
  maxmin,
  rules,
  shortcut,
  expectimax,
};

struct PlayerSpec {
  std::string name;
  Method method = Method::perfect;
  Rational random_share = 0;
  std::optional<int> depth;
  Rewards rewards;

  /// Whether a textbook search defines the player, so that it can be given a depth.
  [[nodiscard]] bool searches() const { return method != Method::perfect; }

  /// Throws InputError if the player does not play on this board.
  void check_plays(const kinarow::Geometry& geometry) const;
};

constexpr int deepest_search = 1000;

}  // namespace plywise::detail
