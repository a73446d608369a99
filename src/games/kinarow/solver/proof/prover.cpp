#include "games/kinarow/solver/proof/prover.hpp"

namespace plywise::kinarow {
namespace {

constexpr std::uint64_t first_turn = 256;  // nodes

/// Turns double, so that no question waits long on a harder one.
std::uint64_t next_turn(std::uint64_t nodes) {
  return std::min<std::uint64_t>(2 * nodes, UINT64_MAX / 64);
}

}  // namespace

std::optional<Result> Prover::Answers::result() const {
  if (mover_attacks && mover_attacks->attacker_wins) return Result::win;
  if (enemy_attacks && enemy_attacks->attacker_wins) return Result::loss;
  return mover_attacks && enemy_attacks ? std::optional(Result::draw) : std::nullopt;
}

Prover::Answers Prover::settle(Stones stones, Worker& worker) {
  Answers answers;
  for (std::uint64_t nodes = first_turn; !answers.result(); nodes = next_turn(nodes)) {
    if (!answers.mover_attacks)
      answers.mover_attacks = try_attack(stones, true, 16 * nodes, worker);
    if (answers.result() || answers.enemy_attacks) continue;
    answers.enemy_attacks = try_attack(stones, false, nodes, worker);
  }
  return answers;
}

Prover::Answer Prover::settle_attack(Stones stones, bool by_mover, Worker& worker) {
  for (std::uint64_t nodes = first_turn;; nodes = next_turn(nodes)) {
    if (const auto answer = try_attack(stones, by_mover, nodes, worker)) return *answer;
  }
}

std::optional<Cell> Prover::good_move(Stones stones, const Answers& answers, Worker& worker) {
  if (answers.result() == Result::loss) return std::nullopt;
  const bool wins = answers.result() == Result::win;
  const Question question = (wins ? answers.mover_attacks : answers.enemy_attacks).value().question;
  const Cell any = lowest(geometry_.all() & ~stones.taken());
  if (question.contest.attacker_moves != wins) return any;  // Even a pass would do.
  const ZoneNode root = node(question);
  return root.move_in(search(root, worker)).value_or(any);
}

// A defence that works in a harder game works in the real one, and may be far cheaper to find.
std::optional<Prover::Answer> Prover::try_attack(Stones stones, bool by_mover, std::uint64_t nodes,
                                                 Worker& worker) {
  const Stones usable{geometry_.all() & ~stones.enemy, geometry_.all() & ~stones.mover};
  if (!by_mover) {
    // The defender may pass. On an empty board that is strategy stealing: the table knows already.
    for (const bool blocking_only : {true, false}) {
      const Question passed{{usable.enemy, usable.mover}, {true, blocking_only}};
      if (attacker_wins(passed, 1, worker) == false) return Answer{false, passed};
    }
  }
  const Question blocking{usable, {by_mover, true}};
  const std::optional<bool> breaks_through = attacker_wins(blocking, nodes, worker);
  if (breaks_through == false) return Answer{false, blocking};
  const Question real{usable, {by_mover, false}};
  const auto wins = attacker_wins(real, breaks_through ? nodes : nodes / 16, worker);
  return wins ? std::optional(Answer{*wins, real}) : std::nullopt;
}

std::optional<bool> Prover::attacker_wins(const Question& question, std::uint64_t nodes,
                                          Worker& worker) {
  const exact::Finding found = search(node(question), worker, nodes);
  if (!found.is_settled()) return std::nullopt;
  return found.succeeds() == question.contest.attacker_moves;
}

exact::Finding Prover::search(const ZoneNode& node, Worker& worker, std::uint64_t most_nodes) {
  ZoneNode scratch = node;
  return exact::ProofSearch<ZoneNode>(table_, busy_, worker).run(scratch, node.key(), most_nodes);
}

}  // namespace plywise::kinarow
