// Follows one seat of a player forward, ply by ply, through every game that it can be made to play.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "games/kinarow/solver/oracle.hpp"
#include "games/kinarow/solver/strategy.hpp"

namespace plywise::kinarow {

/// What a player does in one position, and which of its moves worsen its result.
struct Judged {
  Choice choice;
  Mask blunders = 0;
};

/// Asks the player if need be, and shares the positions out among the threads.
std::vector<Judged> judge(const Strategy& player, std::span<const Position> positions,
                          Oracle& oracle, Meter& meter);

class Walk {
 public:
  /// A position in which the player is to move.
  struct Visit {
    const Position& position;
    const Judged& judged;
    /// The chance that a game against the opponent comes here is `reach / scale`.
    const Integer& reach;
    const Integer& scale;
    std::function<std::vector<Cell>()> line;
  };

  struct Summary {
    Chances chances;
    Result worst = Result::win;
    std::optional<std::vector<Cell>> losing_line;
  };

  Walk(const Strategy& player, Side seat, const Strategy& opponent, Oracle& oracle, Meter& meter);

  Summary run(const Position& root, const std::function<void(const Visit&)>& on_visit);

 private:
  struct Node {
    Stones stones;
    Integer reach;
  };

  /// How a node was first reached. Layers are built in order, so that is its lowest line.
  struct Step {
    std::uint32_t parent;
    std::uint8_t cell;
  };

  class Ply;

  [[nodiscard]] std::vector<Cell> line_to(std::size_t index) const;
  std::pmr::vector<Choice> choose(Side to_move, const std::function<void(const Visit&)>& on_visit);

  const Strategy& player_;
  Side seat_;
  const Strategy& opponent_;
  Oracle& oracle_;
  Meter& meter_;
  std::pmr::vector<Node> layer_;
  std::vector<std::pmr::vector<Step>> steps_;  // into each layer but the first
  Integer scale_ = 1;
  Summary summary_;
};

}  // namespace plywise::kinarow
