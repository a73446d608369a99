// The seam between Game and the rules of each game.
#pragma once

#include <memory>

#include "core/meter.hpp"
#include "plywise/game.hpp"
#include "search/request.hpp"
#include "search/transposition_table.hpp"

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
  [[nodiscard]] virtual std::string_view side_name(Side side) const = 0;
  [[nodiscard]] virtual std::vector<std::string> moves() const = 0;
  [[nodiscard]] virtual std::vector<std::string> legal_moves() const = 0;
  [[nodiscard]] virtual std::vector<std::string> forbidden_moves() const { return {}; }
  [[nodiscard]] virtual std::optional<Outcome> outcome() const = 0;

  [[nodiscard]] virtual std::vector<std::string_view> split_moves(std::string_view text) const = 0;
  [[nodiscard]] virtual std::string spell(std::string_view move, std::string_view notation) const;
  void play_all(std::string_view moves);
  virtual void play(std::string_view move) = 0;
  /// There must be a move to take back.
  virtual void undo() = 0;

  virtual std::uint64_t perft(int depth, Worker& worker) const = 0;

  /// Runs the game's engine. The game must not be over.
  virtual search::Report think(const search::Request& request,
                               search::TranspositionTable& table) const = 0;
  [[nodiscard]] virtual std::string move_name(search::Move move) const = 0;
};

}  // namespace plywise::detail
