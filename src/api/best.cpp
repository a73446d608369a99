#include <fmt/format.h>

#include <algorithm>

#include "core/call.hpp"
#include "core/race.hpp"
#include "games/kinarow/solver/oracle.hpp"
#include "games/kinarow/state.hpp"
#include "players/deepening.hpp"
#include "players/textbook_player.hpp"
#include "players/thinker.hpp"

namespace plywise {
namespace {

using namespace kinarow;
using detail::PlayerSpec;

Variation solved_line(Position position, Cell cell, Oracle& oracle, Worker& worker) {
  const exact::Verdict verdict = oracle.verdict(position, cell, worker);
  Variation line{
      std::to_string(cell), Rational(0), std::nullopt, {std::to_string(cell)}, std::nullopt};
  if (!verdict.plies) return line;
  const int sign = verdict.result == Result::win ? 1 : -1;
  line.mate = sign * *verdict.plies;
  line.score = sign * (detail::win_score(position.geometry()) - *verdict.plies);
  for (position.play(cell); !position.is_over(); position.play(cell)) {
    cell = oracle.first_best(position, position.legal_moves(), worker);
    line.pv.push_back(std::to_string(cell));
  }
  return line;
}

/// Minimax's move and score, from the fast path.
BestMove ask_solver(const Position& position, int multipv, const Budget& budget) {
  detail::Call call(budget);
  Oracle oracle(position.geometry(), call.memory);
  BestMove best;
  best.lines = race(call.meter, [&](Worker& worker) {
    std::vector<Variation> lines;
    if (multipv == 1) {
      const Cell cell = oracle.first_best(position, position.legal_moves(), worker);
      return std::vector{solved_line(position, cell, oracle, worker)};
    }
    for (const Cell cell : position.legal_moves()) {
      Variation line = solved_line(position, cell, oracle, worker);
      const auto worse = std::find_if(lines.begin(), lines.end(),
                                      [&](const Variation& v) { return *v.score < *line.score; });
      lines.insert(worse, std::move(line));
    }
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(multipv)));
    return lines;
  });
  static_cast<Variation&>(best) = best.lines.front();
  best.depth = size_of(position.empty());
  best.nodes = call.meter.nodes();
  best.exact = true;
  return best;
}

BestMove draw_a_move(const Game& game, const Player& player, const BestOptions& options,
                     const Budget& budget) {
  if (options.depth || options.trace || options.multipv > 1) {
    throw InputError(fmt::format(
        "{} does not search a tree, so it takes no depth, trace or multipv; try alphabeta",
        player.name()));
  }
  return Mover(player, options.seed).think(game, options, budget);
}

}  // namespace

BestMove best(const Game& game, const Player& player, const BestOptions& options,
              const Budget& budget) {
  const PlayerSpec& spec = player.spec();
  spec.check_plays(game);
  if (spec.is_engine()) return Mover(player, options.seed).think(game, options, budget);
  detail::check_request(game, options);
  if (!spec.searches()) return draw_a_move(game, player, options, budget);
  const Position& position = detail::kinarow_position(game);
  if (spec.method != detail::Method::solver || options.depth || spec.depth || options.trace) {
    return detail::search_textbook(spec, position, options, budget);
  }
  return detail::exactly_or_deepening(spec, position, options, budget, [&](const Budget& share) {
    return ask_solver(position, options.multipv, share);
  });
}

}  // namespace plywise
