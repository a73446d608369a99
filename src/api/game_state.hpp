// The seam between Game and the rules of each game.
#pragma once

#include <memory>

#include "plywise/game.hpp"

namespace plywise::detail {

/// A position and how it was reached. Game's methods of the same names say what each does.
class GameState {
 public:
  virtual ~GameState() = default;

  [[nodiscard]] virtual std::unique_ptr<GameState> clone() const = 0;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string position() const = 0;
  [[nodiscard]] virtual Board board() const = 0;
  [[nodiscard]] virtual Side to_move() const = 0;
  [[nodiscard]] virtual std::vector<std::string> moves() const = 0;
  [[nodiscard]] virtual std::vector<std::string> legal_moves() const = 0;
  [[nodiscard]] virtual std::optional<Outcome> outcome() const = 0;

  virtual void play(std::string_view move) = 0;
  /// There must be a move to take back.
  virtual void undo() = 0;
};

}  // namespace plywise::detail
