#pragma once

#include <concepts>
#include <optional>

#include "plywise/types.hpp"

namespace plywise {

/// A position of a two-player game. legal_moves() gives every legal move, and none once the game is
/// over. A side may move twice running.
template <class Game>
concept Playable = std::copyable<Game> &&
    requires(Game game, const Game& seen, typename Game::Move move) {
  { seen.to_move() } -> std::same_as<Side>;
  { seen.is_over() } -> std::same_as<bool>;
  { seen.winner() } -> std::same_as<std::optional<Side>>;
  { *seen.legal_moves().begin() } -> std::convertible_to<typename Game::Move>;
  seen.legal_moves().size();
  game.play(move);
};

template <Playable Game>
Game after(Game game, typename Game::Move move) {
  game.play(move);
  return game;
}

/// How a finished game ended for `side`.
template <Playable Game>
Result result_for(Side side, const Game& game) {
  if (!game.winner()) return Result::draw;
  return game.winner() == side ? Result::win : Result::loss;
}

}  // namespace plywise
