#include "games/gomoku/solver/prover.hpp"

#include <unordered_map>

#include "certificate/steps.hpp"
#include "games/gomoku/solver/threat_node.hpp"

namespace plywise::gomoku {
namespace {

/// Writes the steps that a win rests on, each after those that follow it in play.
class Writer {
 public:
  Writer(const Variant& variant, const StepStore& store, certificate::Certificate& proof,
         MemoryAccount& memory)
      : width_(variant.width), steps_(store), proof_(proof), written_(&memory) {}

  certificate::Reply reply(Point point, StepId step) {
    return {number_of(point), step == no_step ? std::nullopt : std::optional(write(step))};
  }

  std::size_t write(StepId id) {
    if (const auto found = written_.find(id); found != written_.end()) return found->second;
    certificate::Step step;
    for (std::size_t index = 0; index < steps_.answers(id); ++index) {
      const Answer answer = steps_.answer(id, index);
      if (answer.step >= id) throw InputError("the checkpoint has a win that rests on itself");
      if (answer.move == pass_move) {
        step.otherwise = reply(answer.reply, answer.step);
      } else {
        step.answers.emplace_back(number_of(answer.move), reply(answer.reply, answer.step));
      }
    }
    put_step(proof_.body, step, proof_.records);
    if (id != bare_step) written_[id] = proof_.records;
    return proof_.records++;
  }

 private:
  [[nodiscard]] int number_of(Point point) const {
    return row_of(point) * width_ + column_of(point);
  }

  int width_;
  const StepStore& steps_;
  certificate::Certificate& proof_;
  std::pmr::unordered_map<StepId, std::size_t> written_;
};

}  // namespace

std::optional<Prover::Win> Prover::settle(const Position& position, Worker& worker) {
  Field mover_attacks(position, position.to_move(), steps_);
  Field enemy_attacks(position, other(position.to_move()), steps_);
  const auto search = [&](Field& field, std::uint64_t nodes) {
    ThreatNode root(field);
    return exact::ProofSearch<ThreatNode>(table_, busy_, worker).run(root, field.key(), nodes);
  };
  // The sides take turns, and the one whose win looks nearer gets the longer.
  bool mover_leads = true;
  for (std::uint64_t nodes = 64;; nodes = std::min<std::uint64_t>(2 * nodes, UINT64_MAX / 64)) {
    const exact::Finding win = search(mover_attacks, mover_leads ? 8 * nodes : nodes);
    if (win.succeeds()) return Win{win.move, static_cast<StepId>(win.reason)};
    const exact::Finding escape = search(enemy_attacks, mover_leads ? nodes : 8 * nodes);
    if (escape.fails()) return Win{std::nullopt, static_cast<StepId>(escape.reason)};
    if (win.fails() && escape.succeeds()) return std::nullopt;
    mover_leads = win.costs.success <= escape.costs.failure;
  }
}

void Prover::write(const Variant& variant, const Win& win, certificate::Certificate& proof,
                   MemoryAccount& memory, MemoryCharge& charge) const {
  Writer writer(variant, steps_, proof, memory);
  if (win.move) {
    const certificate::Reply opening = writer.reply(*win.move, win.step);
    put_reply(proof.body, opening, proof.records);
  } else {
    writer.write(win.step);
  }
  charge.add(proof.body.capacity());
}

}  // namespace plywise::gomoku
