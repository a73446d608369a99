// What a position is worth when both sides play perfectly.
#pragma once

#include "core/race.hpp"
#include "exact/knowledge.hpp"
#include "plywise/exact.hpp"

namespace plywise::exact {

inline MoveQuality quality_of(const Verdict& move, const Verdict& best) {
  if (move == best) return MoveQuality::best;
  if (move.result != best.result) return MoveQuality::blunder;
  return best.result == Result::win ? MoveQuality::slower_win : MoveQuality::faster_loss;
}

template <Knowledge Game>
std::optional<int> score_of(const typename Game::Position& position, const Verdict& verdict) {
  if constexpr (requires { Game::score_of(position, verdict); })
    return Game::score_of(position, verdict);
  return std::nullopt;
}

template <Knowledge Game>
Solution solve(Game& game, const typename Game::Position& root, const SolveOptions& options,
               Meter& meter) {
  if constexpr (requires { game.use_book(true); }) game.use_book(options.book);
  Solution answer = race(meter, [&](Worker& worker) {
    const Verdict best = game.verdict(root, worker);
    Solution solution{best.result, best.plies, {}, {}, 0, score_of<Game>(root, best)};
    if (!options.moves) return solution;
    for (const Move move : root.legal_moves()) {
      const Verdict verdict = game.verdict(root, move, worker);
      const std::string name = Game::name_of(root, move);
      solution.moves.push_back({name, verdict.result, verdict.plies, quality_of(verdict, best),
                                score_of<Game>(root, verdict)});
      if (verdict.result == best.result) solution.best.push_back(name);
    }
    return solution;
  });
  answer.nodes = meter.nodes();
  return answer;
}

/// A move of the root, and perfect play from there if that is not a draw.
template <Knowledge Game>
Variation solved_line(Game& game, Move move, const Verdict& verdict, Worker& worker) {
  std::vector<Move> moves{move};
  Variation line{Game::name_of(game.root(), move), Rational(0), std::nullopt, {}, std::nullopt};
  if (verdict.plies) {
    const int sign = verdict.result == Result::win ? 1 : -1;
    line.mate = sign * *verdict.plies;
    line.score = sign * std::max(Game::win_score(game.root()) - *verdict.plies, 1);
    for (auto position = after(game.root(), move); !position.is_over(); position.play(moves.back()))
      moves.push_back(game.first_best(position, position.legal_moves(), worker));
  }
  line.pv = names_along<Game>(game.root(), moves);
  return line;
}

/// Minimax's best moves and their scores, from the solver.
template <Knowledge Game>
std::vector<Variation> solved_lines(Game& game, std::size_t count, Meter& meter) {
  const auto& root = game.root();
  return race(meter, [&](Worker& worker) {
    auto moves = root.legal_moves();
    if (count == 1) moves = moves.only(game.first_best(root, moves, worker));
    std::vector<std::pair<Move, Verdict>> ranked;
    for (const Move move : moves) {
      const Verdict verdict = game.verdict(root, move, worker);
      const auto is_worse = [&](const auto& other) { return is_better(verdict, other.second); };
      ranked.emplace(std::find_if(ranked.begin(), ranked.end(), is_worse), move, verdict);
    }
    ranked.resize(std::min(ranked.size(), count));
    std::vector<Variation> lines;
    lines.reserve(ranked.size());
    for (const auto& [move, verdict] : ranked)
      lines.push_back(solved_line(game, move, verdict, worker));
    return lines;
  });
}

}  // namespace plywise::exact
