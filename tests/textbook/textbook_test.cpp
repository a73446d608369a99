#include <algorithm>
#include <set>

#include "games/kinarow/state.hpp"
#include "support/reference.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

using Moves = std::vector<std::string>;

BestMove best_of(std::string_view player, const Game& game, const BestOptions& options = {}) {
  return best(game, Player(player), options);
}

TEST(Textbook, MinimaxVisitsTheWholeTree) {
  const BestMove full = best_of("minimax", Game());
  EXPECT_EQ(full.nodes, 549946U);
  EXPECT_EQ(full.score, 0);
  EXPECT_LT(best_of("alphabeta", Game()).nodes, full.nodes / 20);
  EXPECT_LT(best_of("rules", Game()).nodes, full.nodes / 5);
}

TEST(Textbook, MinimaxWinsSoonestAndLosesLatest) {
  const BestMove win = best_of("minimax", Game("tictactoe", {.position = ".o./o../xx."}));
  EXPECT_EQ(win.move, "8");
  EXPECT_EQ(win.score, 9);
  const BestMove loss = best_of("minimax", played(Game(), "4 1 0"));
  EXPECT_EQ(loss.move, "8");
  EXPECT_EQ(loss.score, -6);
  EXPECT_EQ(loss.mate, -4);
  EXPECT_EQ(best_of("alphabeta", Game("mnk:4,3,3")).score, 13 - 7);
}

TEST(Textbook, MaxminKeepsItsFirstWinUnlessOneIsImmediate) {
  EXPECT_EQ(best_of("maxmin", Game()).pv, (Moves{"0", "4", "1", "2", "6", "3", "5", "7", "8"}));
  EXPECT_EQ(best_of("maxmin", Game("tictactoe", {.position = ".o./o../xx."})).move, "8");
  std::set<std::string> openings;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    openings.insert(best_of("maxmin:2", played(Game(), "4"), {.seed = seed}).move);
  }
  EXPECT_GT(openings.size(), 1U);
}

TEST(Textbook, RulesTakeTheCentreAndThenAnEdge) {
  EXPECT_EQ(best_of("rules", Game()).move, "4");
  EXPECT_EQ(best_of("rules", played(Game(), "8 4")).move, "1");
  EXPECT_EQ(best_of("minimax", played(Game(), "8 4")).move, "0");
}

TEST(Textbook, ShortcutLosesAsO) {
  EXPECT_EQ(best_of("shortcut", played(Game(), "0")).move, "4");
  EXPECT_EQ(best_of("shortcut", played(Game(), "0 4 1")).move, "3");
  EXPECT_TRUE(refuses([] { best_of("shortcut", Game("mnk:4,4,4")); }, "only on 3x3"));
}

TEST(Textbook, TheSearchesAgree) {
  Random random(4);
  for (int trial = 0; trial < scaled(250); ++trial) {
    const Game game = random_game(random, 1 + trial % 7);
    SCOPED_TRACE(describe(game));
    const BestMove minimax = best_of("minimax", game);
    const int plain = PlainSolver().score(kinarow::position_of(game));
    EXPECT_EQ(minimax.mate.value_or(0), std::clamp(plain, -1, 1) * (100 - std::abs(plain)));
    EXPECT_EQ(best_of("rules", game).score, minimax.score);
    EXPECT_EQ(best_of("maxmin", game).score, std::clamp(plain, -1, 1));
    for (const char* name : {"alphabeta", "solver"}) {
      const BestMove other = best_of(name, game);
      EXPECT_EQ(other.move, minimax.move);
      EXPECT_EQ(other.score, minimax.score);
      EXPECT_EQ(other.mate, minimax.mate);
      if (!other.mate) continue;
      EXPECT_EQ(other.pv, minimax.pv);
      Game end = game;
      for (const std::string& move : other.pv) end.play(move);
      EXPECT_EQ(end.outcome().value().winner == game.to_move(), *other.mate > 0);
    }
  }
}

TEST(Textbook, AlphaBetaEqualsMinimaxAtAnyDepthAndForEveryLine) {
  Random random(5);
  for (int trial = 0; trial < scaled(100); ++trial) {
    const Game game = random_game(random, 5 + trial % 8);
    SCOPED_TRACE(describe(game));
    const BestOptions options{.depth = 1 + trial % 3, .multipv = 3};
    const BestMove minimax = best_of("minimax", game, options);
    const BestMove alphabeta = best_of("alphabeta", game, options);
    ASSERT_EQ(alphabeta.lines.size(), 3U);
    for (std::size_t line = 0; line < 3; ++line) {
      EXPECT_EQ(alphabeta.lines[line].move, minimax.lines[line].move);
      EXPECT_EQ(alphabeta.lines[line].score, minimax.lines[line].score);
    }
    EXPECT_GE(minimax.lines[1].score, minimax.lines[2].score);
    EXPECT_LE(alphabeta.nodes, minimax.nodes);
  }
}

TEST(Textbook, TheHorizonCountsOpenLines) {
  const BestMove centre = best_of("minimax", Game(), {.depth = 1});
  EXPECT_EQ(centre.move, "4");
  EXPECT_EQ(centre.score, q("0.004"));  // eight lines open to X, four to O
  EXPECT_FALSE(centre.exact);
  EXPECT_EQ(best_of("minimax:2", Game()).score, q("0.001"));
  EXPECT_EQ(best_of("expectimax", Game(), {.depth = 1}).score, q("4/9"));
}

TEST(Textbook, ANodeLimitDeepensAsFarAsItAllows) {
  const Game game("mnk:6,6,4");
  const BestMove limited = best(game, Player("alphabeta"), {}, {.nodes = 20000});
  EXPECT_EQ(limited.nodes, 20000U);
  ASSERT_GE(limited.depth, 2);
  EXPECT_EQ(limited.pv, best_of("alphabeta", game, {.depth = limited.depth}).pv);
}

TEST(Trace, HoldsEveryNodeAndAccountsForEveryMove) {
  const Game game = played(Game(), "0 4 8");
  const BestMove found = best_of("alphabeta", game, {.trace = true});
  const auto& nodes = found.trace.value().nodes;
  ASSERT_EQ(nodes.size(), found.nodes);
  std::size_t cut_offs = 0;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const TraceNode& node = nodes[index];
    std::size_t moves = node.cut.size();
    for (auto next = index + 1; next < nodes.size() && nodes[next].ply > node.ply; ++next) {
      moves += nodes[next].ply == node.ply + 1 ? 1U : 0U;
    }
    const Game here("tictactoe", {.position = node.position});
    EXPECT_EQ(moves, here.legal_moves().size());
    cut_offs += node.cut.size();

    const int plain = PlainSolver().score(kinarow::position_of(here));
    const int score = std::clamp(plain, -1, 1) * (10 - node.ply - (100 - std::abs(plain)));
    const int truth = node.ply % 2 == 0 ? score : -score;
    if (node.bound != TraceNode::Bound::lower) {
      EXPECT_LE(truth, q(node.value));
    }
    if (node.bound != TraceNode::Bound::upper) {
      EXPECT_GE(truth, q(node.value));
    }
  }
  EXPECT_GT(cut_offs, 0U);
  EXPECT_EQ(best_of("minimax", game, {.trace = true, .trace_depth = 1}).trace.value().nodes.size(),
            7U);
  EXPECT_EQ(limit_met([] { best(Game(), Player("minimax"), {.trace = true}, {.memory_mb = 1}); }),
            Limit::memory);
}

}  // namespace
}  // namespace plywise::test
