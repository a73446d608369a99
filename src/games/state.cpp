#include "games/state.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace plywise::detail {

std::string GameState::spell(std::string_view move, std::string_view /*notation*/) const {
  const auto next = clone();
  next->play(move);
  return next->moves().back();
}

void GameState::play_all(std::string_view moves) {
  const auto list = split_moves(moves);
  for (std::size_t index = 0; index < list.size(); ++index) {
    try {
      play(list[index]);
    } catch (const InputError& error) {
      if (list.size() == 1) throw;
      throw InputError(fmt::format("at move {} of the list, {}", index + 1, error.what()));
    }
  }
}

std::string GameState::play_recorded(std::string_view move) {
  if (split_moves(move).size() != 1) throw InputError(quote(move) + " is not one move");
  play_all(move);
  return moves().back();
}

std::string GameState::next_move_number() const {
  return fmt::format("move {}", moves().size() + 1);
}

Game played(const Game& start, std::span<const std::string> moves) {
  auto state = start.state().clone();
  for (const std::string& move : moves) state->play(move);
  return Game::of(std::move(state));
}

}  // namespace plywise::detail
