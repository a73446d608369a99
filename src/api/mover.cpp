#include "api/deepening.hpp"
#include "api/kinarow_state.hpp"
#include "api/strategies.hpp"
#include "core/race.hpp"
#include "core/random.hpp"

namespace plywise {
namespace {

using namespace kinarow;

/// A player's tables for one board.
struct Knowledge {
  Knowledge(Game first_game, MemoryAccount& memory)
      : game(std::move(first_game)),
        most_plies(size_of(detail::kinarow_position(game).empty())),
        oracle(detail::kinarow_position(game).geometry(), memory) {}

  Game game;  // keeps the geometry alive
  int most_plies;
  Oracle oracle;
  std::optional<Strategy> strategy;
};

}  // namespace

struct Mover::State {
  State(Player chosen, std::optional<std::uint64_t> first_seed)
      : player(std::move(chosen)), seed(first_seed), random(first_seed) {}

  Cell choose(const Game& game, const Budget& budget) {
    const Position& position = detail::kinarow_position(game);
    memory.set_limit(budget.memory_mb);
    Meter meter(budget, memory);
    if (random.happens(player.spec().random_share)) return draw_from({position.empty()}, random);
    try {
      return draw_from(favoured(game, meter), random);
    } catch (const BudgetExceeded& error) {
      if (error.limit() != Limit::memory) throw;
    }
    // What earlier moves left in the tables must not cost this one its answer.
    knowledge.reset();
    return draw_from(favoured(game, meter), random);
  }

  Choice favoured(const Game& game, Meter& meter) {
    const Position& position = detail::kinarow_position(game);
    if (!knowledge || knowledge->game.name() != game.name() ||
        knowledge->most_plies < size_of(position.empty())) {
      knowledge.reset();
      knowledge = std::make_unique<Knowledge>(game, memory);
    }
    if (!knowledge->strategy) {
      knowledge->strategy =
          detail::strategy_of(player.spec(), knowledge->oracle, knowledge->most_plies, seed, meter);
    }
    knowledge->strategy->ask_afresh({&position, 1}, meter);
    return race(meter, [&](Worker& worker) {
      return knowledge->strategy->favoured(position, position.empty(), worker);
    });
  }

  Player player;
  std::optional<std::uint64_t> seed;
  Random random;
  MemoryAccount memory{0};
  std::unique_ptr<Knowledge> knowledge;
};

Mover::Mover(Player player, std::optional<std::uint64_t> seed)
    : state_(std::make_unique<State>(std::move(player), seed)) {}
Mover::Mover(Mover&&) noexcept = default;
Mover& Mover::operator=(Mover&&) noexcept = default;
Mover::~Mover() = default;

void Mover::reseed(std::optional<std::uint64_t> seed) {
  if (!seed && !state_->seed) return;
  state_->seed = seed;
  state_->random = Random(seed);
  if (state_->knowledge && state_->player.spec().method == detail::Method::maxmin) {
    state_->knowledge->strategy.reset();
  }
}

std::string Mover::move(const Game& game, const Budget& budget) {
  const Position& position = detail::unfinished_position(game);
  const detail::PlayerSpec& spec = state_->player.spec();
  spec.check_plays(position.geometry());
  if (spec.method == detail::Method::outside) {
    // It cannot be hurried, and a program has a limit of its own.
    Budget untimed = budget;
    untimed.time.reset();
    return std::to_string(state_->choose(game, untimed));
  }
  const BestOptions options{.seed = state_->seed};
  if (spec.depth) return detail::search_textbook(spec, position, options, budget).move;
  const auto exactly = [&](const Budget& share) {
    BestMove best;
    best.move = std::to_string(state_->choose(game, share));
    return best;
  };
  return detail::exactly_or_deepening(spec, position, options, budget, exactly).move;
}

}  // namespace plywise
