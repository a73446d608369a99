#include "api/analysis.hpp"

#include <fmt/format.h>

#include <cmath>

#include "search/types.hpp"

namespace plywise {
namespace {

constexpr double least_mistake = 0.15;

int points_of(const Variation& line) {
  return static_cast<int>(line.score.value().get_d());
}

void annotate(RecordedMove& recorded, const AnalysedMove& analysed) {
  recorded.score = analysed.score;
  if (!analysed.is_mistake) return;
  recorded.comment += fmt::format("{}A mistake: it scores {}, and {} scores {}.",
                                  recorded.comment.empty() ? "" : "\n", analysed.score,
                                  analysed.best.move, points_of(analysed.best));
  auto& better = recorded.variations.emplace_back();
  for (const std::string& move : analysed.best.pv) better.push_back({move});
}

}  // namespace

double detail::expected_result(int score) {
  return 0.5 + 0.5 * std::tanh(score / 500.0);
}

std::optional<int> detail::plies_to_end(int score) {
  return search::is_proved(score) ? std::optional(search::win - std::abs(score)) : std::nullopt;
}

void detail::analyse_back(Game game, std::size_t plies, std::optional<int> depth,
                          const Budget& budget, const MoveTaker& on_move) {
  Budget each = budget;
  if (!depth && !each.time && !each.nodes) each.time = std::chrono::milliseconds(200);
  Mover engine(Player("engine"), 0);
  const auto think = [&] {
    BestMove found = engine.think(game, {.depth = depth}, each);
    if (budget.stop.stop_requested()) throw BudgetExceeded(Limit::stop, "stopped on request");
    return found;
  };

  int next_score = game.outcome() ? 0 : points_of(think());
  for (; plies > 0; --plies) {
    // A record may go on past a referee's verdict, but the move that brought it about ended the
    // game.
    if (const auto outcome = game.outcome()) {
      next_score = outcome->winner == game.to_move() ? search::win : -search::win;
      if (!outcome->winner) next_score = 0;
    }
    AnalysedMove analysed;
    analysed.move = game.moves().back();
    game.undo();
    const BestMove found = think();
    analysed.best = found.lines.front();
    const int by_reply =
        search::is_proved(next_score) ? -next_score + (next_score > 0 ? 1 : -1) : -next_score;
    analysed.score = analysed.move == found.move ? points_of(found) : by_reply;
    next_score = points_of(found);
    analysed.is_mistake =
        expected_result(next_score) - expected_result(analysed.score) >= least_mistake;
    on_move(game, analysed);
  }
}

Analysis analyse(const Record& record, std::optional<int> depth, const Budget& budget) {
  std::size_t ply = record.moves.size();
  Analysis analysis{std::vector<AnalysedMove>(ply), record};
  detail::analyse_back(replay(record), ply, depth, budget,
                       [&](const Game& /*before*/, const AnalysedMove& analysed) {
                         analysis.moves[--ply] = analysed;
                         annotate(analysis.annotated.moves[ply], analysed);
                       });
  return analysis;
}

}  // namespace plywise
