#include "plywise/game.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "games/gomoku/state.hpp"
#include "games/kinarow/state.hpp"
#include "games/xiangqi/state.hpp"

namespace plywise {

Game::Game(std::string_view name, const Setup& setup)
    : state_(detail::make_kinarow_state(name, setup)) {
  if (!state_) state_ = detail::make_gomoku_state(name, setup);
  if (!state_) state_ = detail::make_xiangqi_state(name, setup);
  if (!state_) {
    throw InputError(
        fmt::format("unknown game {}; the games are tictactoe, mnk:W,H,K (such as mnk:4,4,3), "
                    "gomoku[:N], standard[:N], renju and xiangqi",
                    quote(name)));
  }
}

std::string Game::side_name(Side side) const {
  return std::string(state_->side_name(side));
}

std::vector<std::string> Game::forbidden_moves() const {
  return state_->forbidden_moves();
}

std::string Game::name() const {
  return state_->name();
}

std::string Game::position() const {
  return state_->position();
}

Board Game::board() const {
  return state_->board();
}

Side Game::to_move() const {
  return state_->to_move();
}

std::vector<std::string> Game::moves() const {
  return state_->moves();
}

std::vector<std::string> Game::legal_moves() const {
  return state_->legal_moves();
}

std::optional<Outcome> Game::outcome() const {
  return state_->outcome();
}

std::string detail::GameState::spell(std::string_view move, std::string_view /*notation*/) const {
  const auto next = clone();
  next->play(move);
  return next->moves().back();
}

std::string Game::spell(std::string_view move, std::string_view notation) const {
  return state_->spell(move, notation);
}

void detail::GameState::play_all(std::string_view moves) {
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

void Game::play(std::string_view moves) {
  auto next = state_->clone();
  next->play_all(moves);
  state_ = std::move(next);
}

void Game::undo() {
  if (moves().empty()) throw InputError("there is no move to take back");
  auto next = state_->clone();
  next->undo();
  state_ = std::move(next);
}

Side parse_side(std::string_view text) {
  const std::string name = lower_case(trim(text));
  if (name == "x" || name == "first") return Side::first;
  if (name == "o" || name == "second") return Side::second;
  throw InputError(fmt::format("a side is x or o (or first or second), not {}", quote(text)));
}

}  // namespace plywise
