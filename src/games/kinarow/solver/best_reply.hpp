// The agent's best play against a known opponent, with a table that later questions reuse.
#pragma once

#include <memory>

#include "games/kinarow/solver/chance_game.hpp"

namespace plywise::kinarow {

/// Safe to share between threads.
class BestReply {
 public:
  /// For positions with at most `most_plies` empty cells. The Oracle must outlive it. An opponent
  /// that must be asked has been, by ask_ahead().
  static std::unique_ptr<BestReply> make(Oracle& oracle, const ExpectationTask& task,
                                         int most_plies, MemoryAccount& memory);

  virtual ~BestReply() = default;

  /// The agent's chances, whoever is to move.
  virtual Chances chances(const Position& position, Worker& worker) = 0;

  /// The lowest of the agent's best moves. It must be the agent's turn in an unfinished game.
  virtual Cell move(const Position& position, Worker& worker) = 0;
};

}  // namespace plywise::kinarow
