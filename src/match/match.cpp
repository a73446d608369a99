#include "plywise/match.hpp"

#include <algorithm>
#include <array>

#include "core/meter.hpp"
#include "core/random.hpp"
#include "match/elo.hpp"

namespace plywise {
namespace {

class Referee {
 public:
  Referee(const Player& a, const Player& b, const MatchOptions& options, const Budget& budget)
      : movers_{Mover(a, options.seed), Mover(b, options.seed)},
        options_(options),
        seeds_(options.seed),
        meter_(budget, no_memory_),
        move_budget_{.threads = budget.threads,
                     .memory_mb = std::max<std::size_t>(budget.memory_mb / 2, 1),
                     .time = options.move_time,
                     .stop = budget.stop,
                     .progress = [this](const Progress&) { meter_.check(); }} {}

  PlayedGame play(Game game, std::uint64_t number) {
    if (options_.seed) {
      for (Mover& mover : movers_) mover.reseed(seeds_.next());
    }
    const bool a_starts = !options_.swap_sides || number % 2 == 1;
    PlayedGame played;
    played.number = number;
    played.a_side = a_starts ? game.to_move() : other(game.to_move());
    while (!game.outcome()) {
      meter_.add_nodes(1);
      meter_.check();
      played.moves.push_back(
          movers_[game.to_move() == played.a_side ? 0 : 1].move(game, move_budget_));
      game.play(played.moves.back());
    }
    played.outcome = game.outcome().value();
    if (played.outcome.winner) {
      played.result = played.outcome.winner == played.a_side ? Result::win : Result::loss;
    }
    return played;
  }

 private:
  std::array<Mover, 2> movers_;
  const MatchOptions& options_;
  Random seeds_;
  MemoryAccount no_memory_{0};
  Meter meter_;  // counts the moves played
  Budget move_budget_;
};

}  // namespace

void MatchResult::add(Result result) {
  wins += result == Result::win ? 1 : 0;
  draws += result == Result::draw ? 1 : 0;
  losses += result == Result::loss ? 1 : 0;
  const EloEstimate estimate = estimate_elo(wins, draws, losses);
  elo = estimate.elo;
  elo_error = estimate.error;
}

MatchResult match(const Game& start, const Player& a, const Player& b, const MatchOptions& options,
                  const Budget& budget) {
  if (options.games == 0) throw InputError("a match needs at least one game");
  if (start.outcome()) throw InputError("the game is already over, so there is no match to play");
  Referee referee(a, b, options, budget);
  MatchResult result;
  for (std::uint64_t number = 1; number <= options.games; ++number) {
    const PlayedGame played = referee.play(start, number);
    result.add(played.result);
    if (options.on_game) options.on_game(played);
  }
  return result;
}

}  // namespace plywise
