// How good is this player on these positions? For a game too large to sum over.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plywise/exact.hpp"

namespace plywise {

struct MistakeTally {
  std::uint64_t positions = 0;
  /// Moves that worsen the result.
  std::uint64_t blunders = 0;
  /// Moves that keep the result, but win later or lose sooner than the best.
  std::uint64_t inaccuracies = 0;
};

struct Mistake {
  Game game;
  /// Its place among the positions that were graded, from 1, unless it was given a number.
  std::uint64_t number = 0;
  SolvedMove played;
  /// What the position is worth, and one move that keeps all of that.
  SolvedMove best;
};

/// Each move is judged exactly. The figures are of these positions, and not of the whole game.
struct PositionGrade : MistakeTally {
  std::string player;
  /// By the number of pieces on the board, from 0.
  std::vector<MistakeTally> by_stones;
  /// The greatest fall in the result first, and then in the distance to the end.
  std::vector<Mistake> worst;
};

struct PositionGradeOptions {
  /// How many mistakes to keep.
  std::size_t listed = 10;
  /// Repeats a player's random choices.
  std::optional<std::uint64_t> seed{};
};

/// Asks a player once about each position. For one thread at a time.
class PositionGrader {
 public:
  explicit PositionGrader(const Player& player, const PositionGradeOptions& options = {});
  PositionGrader(PositionGrader&& other) noexcept;
  PositionGrader& operator=(PositionGrader&& other) noexcept;
  ~PositionGrader();

  /// The player has the budget's time for its move; the judgement has no limit of time. Throws
  /// InputError or BudgetExceeded, and the position then does not count.
  MoveQuality add(const Game& game, const Budget& budget = {},
                  std::optional<std::uint64_t> number = {});

  [[nodiscard]] const PositionGrade& grade() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace plywise
