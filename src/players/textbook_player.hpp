// Runs the textbook algorithm that defines a player.
#pragma once

#include <optional>
#include <vector>

#include "games/kinarow/rules/position.hpp"
#include "players/player_spec.hpp"
#include "textbook/search.hpp"

namespace plywise::detail {

struct TextbookRequest {
  std::optional<int> depth{};
  std::optional<std::uint64_t> seed{};
  std::vector<kinarow::Cell> excluded{};
  textbook::Observer<kinarow::Position>* observer = nullptr;
};

struct TextbookAnswer {
  kinarow::Cell cell = 0;
  Variation line;
  bool exact = false;
};

/// Nothing if every move that the player would consider is excluded. The game must not be over.
std::optional<TextbookAnswer> ask_textbook(const PlayerSpec& spec,
                                           const kinarow::Position& position,
                                           const TextbookRequest& request, Worker& worker);

/// The minimax score of a win: this less the plies to reach it.
inline int win_score(const kinarow::Geometry& geometry) {
  return static_cast<int>(geometry.cells()) + 1;
}

}  // namespace plywise::detail
