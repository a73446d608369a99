#include "players/strategies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "games/kinarow/engine/heuristics.hpp"
#include "games/kinarow/engine/search_game.hpp"
#include "games/kinarow/solver/best_reply.hpp"
#include "players/engine.hpp"
#include "players/textbook_player.hpp"

namespace plywise::detail {
namespace {

using namespace kinarow;

template <class Choose>
Strategy playing(Choose choose) {
  const auto favoured = [choose](const Position& position, Mask /*among*/, Worker& worker) {
    return Choice{bit(choose(position, worker))};
  };
  return {.odds = {0, true}, .favoured = favoured, .structural = false};
}

Strategy perfect_at_times(const Rational& random_share, Oracle& oracle) {
  if (random_share == 1) return {};
  const auto keeping = [&oracle](const Position& position, Mask among, Worker& worker) {
    return Choice{oracle.keeping_moves(position, among, worker)};
  };
  return {.odds = {random_share, false}, .favoured = keeping, .structural = true};
}

Strategy maxmin(Oracle& oracle, std::optional<std::uint64_t> seed) {
  return playing([&oracle, order = cell_order(oracle.geometry(), seed)](const Position& position,
                                                                        Worker& worker) {
    const Mask wins = position.winning_cells(position.to_move());
    return *std::find_if(order.begin(), order.end(), [&](Cell cell) {
      if (wins != 0) return has(wins, cell);
      return has(position.empty(), cell) && oracle.keeping_moves(position, bit(cell), worker) != 0;
    });
  });
}

Strategy expectimax(const Rewards& rewards, Oracle& oracle, int most_plies, MemoryAccount& memory) {
  const auto as = [&](Side agent) -> std::shared_ptr<BestReply> {
    return BestReply::make(oracle, {rewards, agent, {}, false}, most_plies, memory);
  };
  return playing([first = as(Side::first), second = as(Side::second)](const Position& position,
                                                                      Worker& worker) {
    return (position.to_move() == Side::first ? first : second)->move(position, worker);
  });
}

/// To be summed over, its move must depend on the position alone: so no clock, and a new table.
/// `seed` gives the errors of a level.
Strategy engine(const EngineSettings& settings, std::function<std::uint64_t()> seed,
                MemoryAccount& memory) {
  return playing(
      [&settings, seed = std::move(seed), &memory](const Position& position, Worker& worker) {
        constexpr std::uint64_t usual_nodes = 20'000;
        search::Request request = request_for("mnk", settings, seed());
        request.limits.nodes = settings.nodes.value_or(usual_nodes);
        search::TranspositionTable table(std::size_t{1} << 16U, memory);
        const search::Report report = think(position, request, table);
        for (std::uint64_t counted = 0; counted < report.nodes; ++counted) worker.visit();
        return cell_of(report.lines.front().moves.front());
      });
}

}  // namespace

Strategy erring_engine(const PlayerSpec& spec, Random& random, MemoryAccount& memory) {
  return engine(
      spec.engine, [&random] { return random.next(); }, memory);
}

Strategy strategy_of(const PlayerSpec& spec, Oracle& oracle, int most_plies,
                     std::optional<std::uint64_t> seed, Meter& meter) {
  spec.check_plays(oracle.geometry());
  if (spec.depth) {
    return playing([&spec, seed](const Position& position, Worker& worker) {
      return ask_textbook(spec, position, {.depth = spec.depth, .seed = seed}, worker).value().cell;
    });
  }
  switch (spec.method) {
    case Method::perfect:
      return perfect_at_times(spec.random_share, oracle);
    case Method::maxmin:
      return maxmin(oracle, seed);
    case Method::expectimax:
      return expectimax(spec.rewards, oracle, most_plies, meter.memory());
    case Method::engine:
      if (spec.errs_at_random()) {
        throw InputError(fmt::format(
            "{} errs at random, with chances that cannot be summed exactly; measure it with a "
            "match, or use epsilon:P, whose errors can be",
            spec.name));
      }
      return engine(
          spec.engine, [] { return std::uint64_t{0}; }, meter.memory());
    case Method::outside:
    case Method::proof:
      return spec.outside(oracle.geometry(), meter);
    case Method::rules:
      return playing([&oracle](const Position& position, Worker& worker) {
        return oracle.first_best(position, rule_moves(position), worker);
      });
    default:
      return playing([&oracle, &spec](const Position& position, Worker& worker) {
        const auto quick = spec.method == Method::shortcut ? shortcut_move(position) : std::nullopt;
        return quick ? *quick : oracle.first_best(position, position.legal_moves(), worker);
      });
  }
}

}  // namespace plywise::detail
