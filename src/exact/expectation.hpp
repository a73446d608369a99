// What a position is worth against a known opponent.
#pragma once

#include "core/race.hpp"
#include "exact/best_reply.hpp"
#include "exact/layers.hpp"
#include "plywise/exact.hpp"

namespace plywise::exact {

/// Values each move of the root, which the search itself would not do, and puts them together.
template <Knowledge Game>
class RootSummary {
 public:
  using Position = typename Game::Position;

  RootSummary(Game& game, const ExpectationTask<Position>& task, BestReply<Position>& reply,
              bool best_only)
      : position_(game.root()), task_(task), game_(game), reply_(reply), best_only_(best_only) {}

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
  ExpectedMove valued(Move move, Worker& worker) const {
    const Chances chances = reply_.chances(after(position_, move), worker);
    return {Game::name_of(position_, move), chances.value(task_.rewards), chances, std::nullopt};
  }

  void add_agent_moves(Expectation& expectation, Worker& worker) const {
    auto allowed = position_.legal_moves();
    if (task_.never_lose) allowed = game_.keeping_moves(position_, allowed, worker);
    expectation.excluded = names_of<Game>(position_, position_.legal_moves().without(allowed));
    if (best_only_) allowed = allowed.only(reply_.move(position_, worker));
    for (const Move move : allowed) {
      const ExpectedMove& valued_move = expectation.moves.emplace_back(valued(move, worker));
      if (expectation.best.empty() ||
          is_better(valued_move.chances, expectation.chances, task_.rewards)) {
        expectation.chances = valued_move.chances;
        expectation.best.clear();
      }
      if (valued_move.chances == expectation.chances) expectation.best.push_back(valued_move.move);
    }
  }

  void add_opponent_moves(Expectation& expectation, Worker& worker) const {
    const Strategy<Position>& opponent = task_.opponent;
    const auto choice = opponent.choice(position_, worker);
    for (const Move move : position_.legal_moves()) {
      ExpectedMove& valued_move = expectation.moves.emplace_back(valued(move, worker));
      valued_move.probability = opponent.probability(position_, choice, move);
      add_share(expectation.chances, *valued_move.probability, valued_move.chances);
    }
  }

  const Position& position_;
  const ExpectationTask<Position>& task_;
  Game& game_;
  BestReply<Position>& reply_;
  bool best_only_;
};

template <Knowledge Game>
Expectation expect_root(Game& game, const ExpectationTask<typename Game::Position>& task,
                        bool best_only, Meter& meter) {
  // Every move of the root is valued, even one that the opponent never makes.
  ask_ahead(task.opponent, game, {other(task.agent), true}, meter);
  const auto reply = game.best_reply(task, meter.memory());
  const RootSummary summary(game, task, *reply, best_only);
  Expectation expectation = race(meter, [&](Worker& worker) { return summary.make(worker); });
  expectation.nodes = meter.nodes();
  return expectation;
}

}  // namespace plywise::exact
