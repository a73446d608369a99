#include <algorithm>

#include "games/kinarow/knowledge.hpp"
#include "support/reference.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

int score_of(Result result, std::optional<int> plies) {
  EXPECT_EQ(result == Result::draw, !plies);
  return (static_cast<int>(result) - 1) * (100 - plies.value_or(0));
}

void check_solution(const Game& game, int threads) {
  SCOPED_TRACE(describe(game));
  const auto& position = kinarow::position_of(game);
  PlainSolver plain;
  const Solution solution = solve(game, {.threads = threads});
  EXPECT_EQ(score_of(solution.result, solution.plies), plain.score(position));
  EXPECT_EQ(solution.best, exact::names_of<kinarow::Knowledge>(
                               position, kinarow::Cells(plain.keeping_moves(position))));
  ASSERT_EQ(solution.moves.size(), position.legal_moves().size());
  for (const SolvedMove& move : solution.moves) {
    EXPECT_EQ(score_of(move.result, move.plies), plain.score(position, std::stoul(move.move)));
  }
}

TEST(Solve, EqualsPlainMinimaxOnRandomBoards) {
  Random random(6);
  for (int trial = 0; trial < scaled(500); ++trial) {
    check_solution(random_game(random, 1 + trial % 9), 1 + trial % 2);
  }
  for (int trial = 0; trial < scaled(12); ++trial) {
    check_solution(random_game(random, 10 + trial % 3), 1 + trial % 4);
  }
}

// Too large for the plain solver, and long enough for the helper threads to take part.
TEST(Solve, LargePositionsAgreeWithTheirMovesAndAcrossThreads) {
  Random random(7);
  for (int trial = 0; trial < scaled(10); ++trial) {
    Game game(pick(random, {"mnk:5,5,4", "mnk:6,4,4", "mnk:6,5,4", "mnk:7,4,4"}));
    while (game.legal_moves().size() > 21 && !game.outcome())
      game.play(Mover(Player(), random.next()).move(game));
    SCOPED_TRACE(describe(game));
    const Solution alone = solve(game, {.threads = 1});
    const Solution together = solve(game, {.threads = 4});
    int best_move = -100;
    for (std::size_t index = 0; index < alone.moves.size(); ++index) {
      const int score = score_of(alone.moves[index].result, alone.moves[index].plies);
      EXPECT_EQ(score_of(together.moves[index].result, together.moves[index].plies), score);
      best_move = std::max(best_move, score);
    }
    EXPECT_EQ(score_of(alone.result, alone.plies), best_move);
  }
}

TEST(Solve, GivesThePublishedResults) {
  for (const char* name : {"tictactoe", "mnk:4,4,4", "mnk:5,4,4", "mnk:5,5,4", "mnk:6,6,5"}) {
    EXPECT_EQ(solve(Game(name)).result, Result::draw) << name;
  }
  EXPECT_EQ(solve(Game("mnk:4,3,3")).result, Result::win);
  EXPECT_EQ(solve(Game("mnk:4,4,3")).plies, 5);
}

TEST(Solve, TellsBlundersFromSlowerWinsAndLostPositions) {
  const auto quality = [](std::string_view moves, std::size_t index) {
    return solve(played(Game(), moves)).moves.at(index).quality;
  };
  EXPECT_EQ(quality("4 1", 0), MoveQuality::best);
  EXPECT_EQ(quality("4 1", 5), MoveQuality::blunder);
  EXPECT_EQ(quality("4 1 0", 0), MoveQuality::faster_loss);
  EXPECT_EQ(quality("4 1 0 3", 0), MoveQuality::slower_win);
}

TEST(Solve, AFinishedGameHasNoMoves) {
  const Solution lost = solve(played(Game(), "0 3 1 4 2"));
  EXPECT_EQ(lost.result, Result::loss);
  EXPECT_EQ(lost.plies, 0);
  EXPECT_TRUE(lost.moves.empty());
}

}  // namespace
}  // namespace plywise::test
