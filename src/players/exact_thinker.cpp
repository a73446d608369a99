// The players that are defined by an exact choice of moves.
#include "core/race.hpp"
#include "core/random.hpp"
#include "games/kinarow/state.hpp"
#include "players/deepening.hpp"
#include "players/strategies.hpp"
#include "players/thinker.hpp"

namespace plywise::detail {
namespace {

using namespace kinarow;

/// A player's tables for one board.
struct Knowledge {
  Knowledge(Game first_game, MemoryAccount& memory)
      : game(std::move(first_game)),
        most_plies(size_of(kinarow_position(game).empty())),
        oracle(kinarow_position(game).geometry(), memory) {}

  Game game;  // keeps the geometry alive
  int most_plies;
  Oracle oracle;
  std::optional<Strategy> strategy;
};

class ExactThinker final : public Thinker {
 public:
  ExactThinker(Player player, std::optional<std::uint64_t> seed)
      : player_(std::move(player)), seed_(seed), random_(seed) {}

  void reseed(std::optional<std::uint64_t> seed) override {
    if (!seed && !seed_) return;
    seed_ = seed;
    random_ = Random(seed);
    if (knowledge_ && player_.spec().method == Method::maxmin) knowledge_->strategy.reset();
  }

  BestMove think(const Game& game, const BestOptions& options, const Budget& budget) override {
    const PlayerSpec& spec = player_.spec();
    spec.check_plays(game);
    if (!is_kinarow(game)) {
      const auto legal = game.legal_moves();
      return bare_move(game, legal[random_.below(legal.size())]);
    }
    Budget share = budget;
    if (const auto& clock = options.clock) {
      // A small board has few moves to spread the clock over. One share is kept in hand.
      const int own_moves = (size_of(kinarow_position(game).empty()) + 1) / 2;
      const int shares = std::min(own_moves, clock->moves_to_go.value_or(own_moves)) + 1;
      const auto usual = search::TimePlan::from_clock(clock->left, clock->increment, shares).usual;
      share.time =
          std::max(std::chrono::milliseconds(2), std::min(usual, budget.time.value_or(usual)));
    }
    // An outside player cannot be hurried, and a program has a limit of its own.
    if (spec.method == Method::outside) share.time.reset();
    const BestOptions plain{.seed = seed_};
    if (spec.depth) return search_textbook(spec, kinarow_position(game), plain, share);
    return exactly_or_deepening(
        spec, kinarow_position(game), plain, share,
        [&](const Budget& given) { return bare_move(game, std::to_string(choose(game, given))); });
  }

 private:
  Cell choose(const Game& game, const Budget& budget) {
    const Position& position = kinarow_position(game);
    memory_.set_limit(budget.memory_mb);
    Meter meter(budget, memory_);
    if (random_.happens(player_.spec().random_share)) return draw_from({position.empty()}, random_);
    try {
      return draw_from(favoured(game, meter), random_);
    } catch (const BudgetExceeded& error) {
      if (error.limit() != Limit::memory) throw;
    }
    // What earlier moves left in the tables must not cost this one its answer.
    knowledge_.reset();
    return draw_from(favoured(game, meter), random_);
  }

  Choice favoured(const Game& game, Meter& meter) {
    const Position& position = kinarow_position(game);
    if (!knowledge_ || knowledge_->game.name() != game.name() ||
        knowledge_->most_plies < size_of(position.empty())) {
      knowledge_.reset();
      knowledge_ = std::make_unique<Knowledge>(game, memory_);
    }
    if (!knowledge_->strategy) {
      knowledge_->strategy =
          strategy_of(player_.spec(), knowledge_->oracle, knowledge_->most_plies, seed_, meter);
    }
    knowledge_->strategy->ask_afresh({&position, 1}, meter);
    return race(meter, [&](Worker& worker) {
      return knowledge_->strategy->favoured(position, position.empty(), worker);
    });
  }

  Player player_;
  std::optional<std::uint64_t> seed_;
  Random random_;
  MemoryAccount memory_{0};
  std::unique_ptr<Knowledge> knowledge_;
};

}  // namespace

std::unique_ptr<Thinker> make_exact_thinker(Player player, std::optional<std::uint64_t> seed) {
  return std::make_unique<ExactThinker>(std::move(player), seed);
}

}  // namespace plywise::detail
