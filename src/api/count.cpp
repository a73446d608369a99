#include <fmt/format.h>

#include "core/call.hpp"
#include "games/kinarow/solver/census.hpp"
#include "games/kinarow/solver/layers.hpp"
#include "games/kinarow/solver/oracle.hpp"
#include "games/kinarow/state.hpp"
#include "plywise/exact.hpp"

namespace plywise {
namespace {

using namespace kinarow;

void check_depth(int depth) {
  if (depth < 0) throw InputError(fmt::format("a depth cannot be negative, as {} is", depth));
}

void count_wins(const Position& root, Counts& counts, MemoryAccount& memory, Worker& worker) {
  Oracle oracle(root.geometry(), memory);
  Layers layer(root, true, memory);
  counts.first_wins = counts.second_wins = 0;
  for (Tally& tally : counts.by_ply) {
    if (&tally != &counts.by_ply.front()) layer.advance(worker);
    tally.first_wins = tally.second_wins = 0;
    for (std::size_t index = 0; index < layer.size(); ++index) {
      const Position position = layer[index];
      const Result result = oracle.result(position, worker);
      if (result == Result::draw) continue;
      const bool first_wins = (result == Result::win) == (position.to_move() == Side::first);
      ++*(first_wins ? tally.first_wins : tally.second_wins);
    }
    *counts.first_wins += *tally.first_wins;
    *counts.second_wins += *tally.second_wins;
  }
}

}  // namespace

Counts count(const Game& game, const CountOptions& options, const Budget& budget) {
  const Position& position = detail::kinarow_position(game);
  const int depth = options.depth.value_or(size_of(position.empty()));
  check_depth(depth);
  detail::Call call(budget);
  Worker worker(call.meter);

  Counts counts;
  counts.stones = size_of(position.stones().taken());
  for (const PlyCount& ply : census(position, depth, call.memory, worker)) {
    if (ply.positions == 0) break;
    counts.by_ply.push_back({ply.positions, ply.canonical, ply.games, std::nullopt, std::nullopt});
    counts.positions += ply.positions;
    counts.canonical += ply.canonical;
    counts.games += ply.games;
  }
  if (options.solved) count_wins(position, counts, call.memory, worker);
  return counts;
}

std::uint64_t perft(const Game& game, int depth, const Budget& budget) {
  check_depth(depth);
  detail::Call call(budget);
  Worker worker(call.meter);
  return game.state().perft(depth, worker);
}

}  // namespace plywise
