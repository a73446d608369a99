#include "plywise/analysis.hpp"

#include <fmt/format.h>

#include <cmath>

#include "search/types.hpp"

namespace plywise {
namespace {

constexpr double least_mistake = 0.15;

int points_of(const Variation& line) {
  return static_cast<int>(line.score.value().get_d());
}

double expected_result(int score) {
  return 0.5 + 0.5 * std::tanh(score / 500.0);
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

Analysis analyse(const Record& record, std::optional<int> depth, const Budget& budget) {
  Budget each = budget;
  if (!depth && !each.time && !each.nodes) each.time = std::chrono::milliseconds(200);
  Mover engine(Player("engine"), 0);
  const auto think = [&](const Game& game) {
    BestMove found = engine.think(game, {.depth = depth}, each);
    if (budget.stop.stop_requested()) throw BudgetExceeded(Limit::stop, "stopped on request");
    return found;
  };

  // From the end back, so that the table already knows what each move led to.
  Game game = replay(record);
  Analysis analysis{std::vector<AnalysedMove>(record.moves.size()), record};
  int next_score = 0;
  if (const auto outcome = game.outcome(); !outcome) {
    next_score = points_of(think(game));
  } else if (outcome->winner) {
    next_score = outcome->winner == game.to_move() ? search::win : -search::win;
  }
  for (std::size_t ply = record.moves.size(); ply-- > 0;) {
    AnalysedMove& analysed = analysis.moves[ply];
    analysed.move = game.moves().back();
    game.undo();
    const BestMove found = think(game);
    analysed.best = found.lines.front();
    const int by_reply =
        search::is_proved(next_score) ? -next_score + (next_score > 0 ? 1 : -1) : -next_score;
    analysed.score = analysed.move == found.move ? points_of(found) : by_reply;
    next_score = points_of(found);
    analysed.is_mistake =
        expected_result(next_score) - expected_result(analysed.score) >= least_mistake;
    annotate(analysis.annotated.moves[ply], analysed);
  }
  return analysis;
}

}  // namespace plywise
