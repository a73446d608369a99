// The best reply to an opponent whose probabilities have no common denominator known in advance.
#pragma once

#include <mutex>
#include <unordered_map>

#include "games/kinarow/solver/best_reply.hpp"

namespace plywise::kinarow {

struct StonesHash {
  std::size_t operator()(Stones stones) const {
    return exact::Key{{0, stones.mover, stones.enemy}}.hash();
  }
};

/// A memoised recursion on fractions. Its positions must all follow from one.
class WeightedReply final : public BestReply {
 public:
  WeightedReply(Oracle& oracle, ExpectationTask task, MemoryAccount& memory);

  Chances chances(const Position& position, Worker& worker) override;
  Cell move(const Position& position, Worker& worker) override;

 private:
  std::pair<Cell, Chances> best_move(const Position& position, Worker& worker);
  Chances average(const Position& position, Worker& worker);

  Oracle& oracle_;
  ExpectationTask task_;
  Chances ideal_;  // which no move can better
  std::mutex mutex_;
  MemoryCharge charge_;
  std::pmr::unordered_map<Stones, Chances, StonesHash> memo_;  // on the opponent's turn
};

}  // namespace plywise::kinarow
