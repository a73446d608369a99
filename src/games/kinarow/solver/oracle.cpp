#include "games/kinarow/solver/oracle.hpp"

#include "games/kinarow/solver/proof/prover.hpp"

namespace plywise::kinarow {
namespace {

constexpr int least_cells_to_prove = 21;

}  // namespace

struct Oracle::ProofSearch {
  ProofSearch(const Geometry& geometry, MemoryAccount& memory)
      : table(memory), prover(geometry, table) {}

  exact::ProofTable table;
  Prover prover;
};

Oracle::Oracle(const Geometry& geometry, MemoryAccount& memory)
    : geometry_(geometry),
      keys_(geometry, geometry.automorphisms()),
      solver_(ProofGame(geometry, keys_), memory) {
  if (is_for_prover({0, 0})) proofs_ = std::make_unique<ProofSearch>(geometry, memory);
}

Oracle::~Oracle() = default;

bool Oracle::is_for_prover(Stones stones) const {
  return size_of(geometry_.all() & ~stones.taken()) >= least_cells_to_prove;
}

bool Oracle::mover_wins(Stones stones, Worker& worker) {
  if (!is_for_prover(stones)) return solver_.mover_wins(stones, worker);
  return proofs_->prover.settle_attack(stones, true, worker).attacker_wins;
}

bool Oracle::enemy_wins(Stones stones, Worker& worker) {
  if (!is_for_prover(stones)) return solver_.mover_loses(stones, worker);
  return proofs_->prover.settle_attack(stones, false, worker).attacker_wins;
}

Result Oracle::result(const Position& position, Worker& worker) {
  if (position.is_over()) return result_for(position.to_move(), position);
  if (!is_for_prover(position.stones())) return solver_.result(position.stones(), worker);
  return proofs_->prover.settle(position.stones(), worker).result().value();
}

exact::Verdict Oracle::verdict(const Position& position, Worker& worker) {
  if (position.winner()) return {Result::loss, 0};
  if (position.is_over()) return {};
  return solver_.verdict(position.stones(), result(position, worker), worker);
}

exact::Verdict Oracle::verdict(const Position& position, Cell cell, Worker& worker) {
  exact::Verdict reply = verdict(after(position, cell), worker);
  if (reply.plies) ++*reply.plies;
  return {reversed(reply.result), reply.plies};
}

Cells Oracle::keeping_moves(const Position& position, Result known, Cells among, Worker& worker) {
  Cells keeping;
  for (const Cell cell : among) {
    if (keeps(position, cell, known, worker)) keeping.push_back(cell);
  }
  return keeping;
}

bool Oracle::keeps(const Position& position, Cell cell, Result result, Worker& worker) {
  if (result == Result::loss) return true;
  const Position next = after(position, cell);
  if (next.is_over()) return true;  // It wins, or it is the only move.
  return result == Result::win ? enemy_wins(next.stones(), worker)
                               : !mover_wins(next.stones(), worker);
}

bool Oracle::achieves(const Position& position, Cell cell, const exact::Verdict& best,
                      Worker& worker) {
  if (!best.plies) return keeps(position, cell, Result::draw, worker);
  const Position next = after(position, cell);
  if (next.is_over()) return true;
  if (best.result == Result::win)
    return solver_.wins_within(next.stones(), *best.plies - 1, worker);
  return *best.plies < 3 || !solver_.wins_within(next.stones(), *best.plies - 3, worker);
}

}  // namespace plywise::kinarow
