#include "solvers/kinarow/oracle.hpp"

namespace plywise::kinarow {

Result Oracle::result(const Position& position, Worker& worker) {
  if (position.is_over()) return result_for(position.to_move(), position);
  return solver_.result(position.stones(), worker);
}

exact::Verdict Oracle::verdict(const Position& position, Worker& worker) {
  if (position.winner()) return {Result::loss, 0};
  if (position.is_over()) return {};
  return solver_.verdict(position.stones(), worker);
}

exact::Verdict Oracle::verdict(const Position& position, Cell cell, Worker& worker) {
  exact::Verdict reply = verdict(after(position, cell), worker);
  if (reply.plies) ++*reply.plies;
  return {reversed(reply.result), reply.plies};
}

Mask Oracle::keeping_moves(const Position& position, Result known, Mask among, Worker& worker) {
  Mask keeping = 0;
  for (const Cell cell : Cells(among)) {
    if (keeps(position, cell, known, worker)) keeping |= bit(cell);
  }
  return keeping;
}

bool Oracle::keeps(const Position& position, Cell cell, Result result, Worker& worker) {
  if (result == Result::loss) return true;
  const Position next = after(position, cell);
  if (next.is_over()) return true;  // It wins, or it is the only move.
  return result == Result::win ? solver_.mover_loses(next.stones(), worker)
                               : !solver_.mover_wins(next.stones(), worker);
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
