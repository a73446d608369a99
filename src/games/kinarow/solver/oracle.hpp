// Perfect play on one board, with a table that later questions reuse.
#pragma once

#include <memory>

#include "exact/solver.hpp"
#include "games/kinarow/solver/proof_game.hpp"

namespace plywise::kinarow {

/// Safe to share between threads. The Geometry must outlive it.
class Oracle {
 public:
  Oracle(const Geometry& geometry, MemoryAccount& memory);
  Oracle(const Oracle&) = delete;
  Oracle& operator=(const Oracle&) = delete;
  ~Oracle();

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] const KeyMaker& keys() const { return keys_; }

  Result result(const Position& position, Worker& worker);
  exact::Verdict verdict(const Position& position, Worker& worker);

  /// The verdict for the side to move if it plays `cell`. The plies include that move.
  exact::Verdict verdict(const Position& position, Cell cell, Worker& worker);

  /// Whether that side can force a win. The game must not be over.
  bool mover_wins(Stones stones, Worker& worker);
  bool enemy_wins(Stones stones, Worker& worker);

  /// True only of a forced win, and not of every one.
  bool mover_wins_soon(Stones stones, Worker& worker) {
    return solver_.mover_wins_soon(stones, worker);
  }

  /// The moves of `among` that keep the mover's result. The game must not be over.
  Cells keeping_moves(const Position& position, Cells among, Worker& worker) {
    return keeping_moves(position, result(position, worker), among, worker);
  }
  Cells keeping_moves(const Position& position, Result known, Cells among, Worker& worker);

  /// The first of `order` that wins soonest, draws, or loses latest. There must be one.
  template <class Order>
  Cell first_best(const Position& position, const Order& order, Worker& worker) {
    const exact::Verdict best = verdict(position, worker);
    Cell found = 0;
    for (const Cell cell : order) {
      found = cell;
      if (achieves(position, cell, best, worker)) break;
    }
    return found;
  }

 private:
  struct ProofSearch;

  /// The proof search is far better with many cells empty, but knows nothing of distances.
  [[nodiscard]] bool is_for_prover(Stones stones) const;
  bool keeps(const Position& position, Cell cell, Result result, Worker& worker);
  bool achieves(const Position& position, Cell cell, const exact::Verdict& best, Worker& worker);

  const Geometry& geometry_;
  KeyMaker keys_;
  exact::Solver<ProofGame> solver_;
  std::unique_ptr<ProofSearch> proofs_;  // on a large board
};

}  // namespace plywise::kinarow
