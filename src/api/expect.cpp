#include "core/call.hpp"
#include "core/chances.hpp"
#include "core/race.hpp"
#include "games/kinarow/solver/ask_ahead.hpp"
#include "games/kinarow/solver/best_reply.hpp"
#include "games/kinarow/state.hpp"
#include "players/strategies.hpp"
#include "plywise/exact.hpp"

namespace plywise {
namespace {

using namespace kinarow;

/// Values each move of the root, which the search itself would not do, and puts them together.
class RootSummary {
 public:
  RootSummary(const Position& position, const ExpectationTask& task, Oracle& oracle,
              BestReply& reply, bool best_only)
      : position_(position), task_(task), oracle_(oracle), reply_(reply), best_only_(best_only) {}

  Expectation make(Worker& worker) const {
    Expectation expectation;
    expectation.agent = task_.agent;
    if (position_.is_over()) {
      expectation.chances = certain(result_for(task_.agent, position_));
    } else if (position_.to_move() == task_.agent) {
      add_agent_moves(expectation, worker);
    } else {
      add_opponent_moves(expectation, worker);
    }
    expectation.value = expectation.chances.value(task_.rewards);
    return expectation;
  }

 private:
  ExpectedMove valued(Cell cell, Worker& worker) const {
    const Chances chances = reply_.chances(after(position_, cell), worker);
    return {std::to_string(cell), chances.value(task_.rewards), chances, std::nullopt};
  }

  void add_agent_moves(Expectation& expectation, Worker& worker) const {
    Mask allowed = position_.empty();
    if (task_.never_lose) allowed = oracle_.keeping_moves(position_, allowed, worker);
    expectation.excluded = detail::move_names(Cells(position_.empty() & ~allowed));
    if (best_only_) allowed = bit(reply_.move(position_, worker));
    for (const Cell cell : Cells(allowed)) {
      const ExpectedMove& move = expectation.moves.emplace_back(valued(cell, worker));
      if (expectation.best.empty() || is_better(move.chances, expectation.chances, task_.rewards)) {
        expectation.chances = move.chances;
        expectation.best.clear();
      }
      if (move.chances == expectation.chances) expectation.best.push_back(move.move);
    }
  }

  void add_opponent_moves(Expectation& expectation, Worker& worker) const {
    const Strategy& opponent = task_.opponent;
    const Choice choice = opponent.choice(position_, worker);
    for (const Cell cell : position_.legal_moves()) {
      ExpectedMove& move = expectation.moves.emplace_back(valued(cell, worker));
      move.probability = opponent.probability(position_, choice, cell);
      add_share(expectation.chances, *move.probability, move.chances);
    }
  }

  const Position& position_;
  const ExpectationTask& task_;
  Oracle& oracle_;
  BestReply& reply_;
  bool best_only_;
};

}  // namespace

Expectation expect(const Game& game, const ExpectOptions& options, const Budget& budget) {
  const Position& position = detail::kinarow_position(game);
  const int plies = size_of(position.empty());
  detail::Call call(budget);
  Oracle oracle(position.geometry(), call.memory);
  const ExpectationTask task{
      in_lowest_terms(options.rewards), options.agent.value_or(position.to_move()),
      detail::strategy_of(options.opponent.spec(), oracle, plies, options.seed, call.meter),
      options.never_lose};
  // Every move of the root is valued, even one that the opponent never makes.
  ask_ahead(task.opponent, position, {other(task.agent), true}, call.meter);
  const auto reply = BestReply::make(oracle, task, plies, call.memory);

  const RootSummary summary(position, task, oracle, *reply, options.best_only);
  Expectation expectation = race(call.meter, [&](Worker& worker) { return summary.make(worker); });
  expectation.nodes = call.meter.nodes();
  return expectation;
}

}  // namespace plywise
