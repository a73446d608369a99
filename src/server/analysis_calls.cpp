// The calls that answer bit by bit: the best lines as the depth grows, and a game move by move.
#include <algorithm>

#include "api/analysis.hpp"
#include "players/player_spec.hpp"
#include "plywise/exact.hpp"
#include "server/call.hpp"
#include "server/game_json.hpp"

namespace plywise::server {
namespace {

using std::chrono::milliseconds;

/// An outlook says how a position stands for `first`, whoever is to move.
Json known_outlook(Side side, Result result, std::optional<int> plies) {
  if (result == Result::draw)
    return {{"share", 0.5}, {"score", nullptr}, {"winner", nullptr}, {"plies", nullptr}};
  const Side winner = result == Result::win ? side : other(side);
  return {{"share", winner == Side::first ? 1 : 0},
          {"score", nullptr},
          {"winner", to_string(winner)},
          {"plies", views::or_null(plies)}};
}

/// `score` is the engine's for `side`, from a position `plies_ago` before the one described.
Json engine_outlook(Side side, int score, int plies_ago) {
  if (const auto plies = detail::plies_to_end(score))
    return known_outlook(side, score > 0 ? Result::win : Result::loss, *plies - plies_ago);
  const int for_first = side == Side::first ? score : -score;
  return {{"share", detail::expected_result(for_first)},
          {"score", for_first},
          {"winner", nullptr},
          {"plies", nullptr}};
}

Json outlook_of(const Game& game, const Variation& line) {
  return engine_outlook(game.to_move(), static_cast<int>(line.score.value().get_d()), 0);
}

Json lines_json(const Game& game, const BestMove& best, std::string_view notation) {
  Json lines = Json::array();
  for (const Variation& line : best.lines) {
    lines.push_back(
        {{"outlook", outlook_of(game, line)}, {"steps", steps_json(game, line.pv, notation)}});
  }
  return {{"depth", best.depth}, {"nodes", best.nodes}, {"lines", std::move(lines)}};
}

void send_verdict(Call& call, const Game& before, Json was, Json is, bool is_mistake,
                  std::span<const std::string> best) {
  call.update({{"ply", before.moves().size() + 1},
               {"before", std::move(was)},
               {"after", std::move(is)},
               {"mistake", is_mistake},
               {"best", steps_json(before, best, call.request.notation())}});
}

/// Solves the last move of `game` and takes it back, unless the position before it is too large.
bool review_exactly(Call& call, Game& game) {
  Game before = game;
  before.undo();
  if (!is_small(before)) return false;
  Solution solution;
  try {
    solution = solve(before, call.budget(std::chrono::seconds(2)));
  } catch (const BudgetExceeded& error) {
    if (error.limit() == Limit::stop) throw;
    return false;
  }
  const std::string last = game.moves().back();
  const auto& moves = solution.moves;
  const auto played = std::find_if(moves.begin(), moves.end(),
                                   [&](const SolvedMove& move) { return move.move == last; });
  const auto best = std::find_if(moves.begin(), moves.end(), [](const SolvedMove& move) {
    return move.quality == MoveQuality::best;
  });
  const Side side = before.to_move();
  send_verdict(call, before, known_outlook(side, solution.result, solution.plies),
               known_outlook(side, played->result, played->plies.value_or(1) - 1),
               played->quality == MoveQuality::blunder, {&best->move, 1});
  game = before;
  return true;
}

}  // namespace

Json answer_lines(Call& call) {
  constexpr int most_lines = 8;
  const Request& request = call.request;
  const Game game = request.game();
  const std::string notation = request.notation();
  const BestOptions options{
      .depth = request.number("depth", 1, detail::deepest_search),
      .multipv = request.number("count", 1, most_lines).value_or(1),
      .on_depth = [&](const BestMove& found) { call.update(lines_json(game, found, notation)); }};
  const milliseconds time = request.time("time_ms").value_or(call.interface.limits.time);
  return lines_json(game, best(game, Player("engine"), options, call.budget(time)), notation);
}

Json answer_review(Call& call) {
  const Request& request = call.request;
  Game game = request.game();
  const auto plies = static_cast<int>(game.moves().size());
  const int total = plies - request.number("from", 0, plies).value_or(0);
  const auto depth = request.number("depth", 1, detail::deepest_search);
  const milliseconds asked = request.time("time_ms").value_or(milliseconds(200));

  int left = total;
  while (left > 0 && review_exactly(call, game)) {
    call.check();
    --left;
  }
  if (left > 0) {
    // A long game gets less time for each move, so that all of it is seen within the limit.
    const milliseconds each = std::min(asked, call.interface.limits.time / (2 * (left + 1)));
    detail::analyse_back(game, static_cast<std::size_t>(left), depth, call.budget(each),
                         [&](const Game& before, const AnalysedMove& move) {
                           send_verdict(call, before, outlook_of(before, move.best),
                                        engine_outlook(before.to_move(), move.score, 1),
                                        move.is_mistake, move.best.pv);
                           call.check();
                         });
  }
  return {{"reviewed", total}, {"solved", total - left}};
}

}  // namespace plywise::server
