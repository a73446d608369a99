#include "plywise/game.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "games/registry.hpp"

namespace plywise {

Game::Game(std::string_view name, const Setup& setup) : state_(detail::start_game(name, setup)) {}

Side Game::side(std::string_view name) const {
  const std::string given = lower_case(trim(name));
  for (const Side each : {Side::first, Side::second}) {
    if (given == lower_case(side_name(each))) return each;
  }
  try {
    return parse_side(name);
  } catch (const InputError&) {
    if (side_name(Side::first) == "X") throw;
    throw InputError(fmt::format("a side of {} is {} or {} (or x or o, or first or second), not {}",
                                 this->name(), lower_case(side_name(Side::first)),
                                 lower_case(side_name(Side::second)), quote(name)));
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

std::string Game::spell(std::string_view move, std::string_view notation) const {
  return state_->spell(move, notation);
}

void Game::play(std::string_view moves) {
  auto next = state_->clone();
  next->play_all(moves);
  state_ = std::move(next);
}

void Game::undo() {
  if (const auto at = state_->occurrence(); at ? at->ply == 0 : moves().empty())
    throw InputError("there is no move to take back");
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
