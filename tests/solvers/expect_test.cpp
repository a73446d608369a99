#include <fmt/format.h>

#include "games/kinarow/state.hpp"
#include "support/reference.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

Chances chances_of(std::string_view win, std::string_view draw, std::string_view loss) {
  return {q(win), q(draw), q(loss)};
}

void check_expectation(const Game& game, const ExpectOptions& options, int threads) {
  const Rewards& rewards = options.rewards;
  SCOPED_TRACE(fmt::format("{} --rewards {},{},{} --agent {} --opponent {} {}", describe(game),
                           to_string(rewards.win), to_string(rewards.draw), to_string(rewards.loss),
                           to_string(options.agent.value()), options.opponent.name(),
                           options.never_lose ? "--never-lose" : ""));
  const auto& position = kinarow::position_of(game);
  PlainExpectation plain(options);
  const Expectation found = expect(game, options, {.threads = threads});
  EXPECT_EQ(found.chances, plain.chances(position));
  EXPECT_EQ(found.value, found.chances.value(rewards));
  const bool agent_moves = options.agent == game.to_move();
  EXPECT_EQ(found.moves.size(),
            kinarow::Cells(agent_moves ? plain.allowed_moves(position) : position.empty()).size());
  for (const ExpectedMove& move : found.moves) {
    EXPECT_EQ(move.chances, plain.chances(after(position, std::stoul(move.move)))) << move.move;
  }
}

ExpectOptions random_options(Random& random, std::initializer_list<const char*> opponents) {
  return {random_rewards(random), pick(random, {Side::first, Side::second}),
          Player(pick(random, opponents), {.rewards = random_rewards(random)}),
          random.below(4) == 0, random.below(2) == 0 ? std::optional(random.next()) : std::nullopt};
}

TEST(Expect, EqualsTheTextbookSearch) {
  Random random(8);
  for (int trial = 0; trial < scaled(300); ++trial) {
    const Game game = random_game(random, 1 + trial % 6);
    SCOPED_TRACE(describe(game));
    const Rewards rewards = random_rewards(random);
    const Player expectimax("expectimax", PlayerOptions{.rewards = rewards});
    const BestMove textbook = best(game, expectimax);
    const Expectation fast = expect(game, {.rewards = rewards});
    EXPECT_EQ(fast.value, textbook.score);
    EXPECT_EQ(fast.chances, textbook.chances);
    EXPECT_EQ(fast.best.front(), textbook.move);
    EXPECT_EQ(PlainExpectation({rewards, game.to_move()}).chances(kinarow::position_of(game)),
              fast.chances);
  }
}

TEST(Expect, EqualsThePlainRecursionAgainstRandomAndErringOpponents) {
  Random random(9);
  const auto opponents = {"random",
                          "random",
                          "random",
                          "perfect",
                          "epsilon:0.1",
                          "epsilon:2/3",
                          "epsilon:0.1234567890123456789012345678901"};
  for (int trial = 0; trial < scaled(400); ++trial) {
    const Game game = random_game(random, 1 + trial % 8);
    check_expectation(game, random_options(random, opponents), 1 + trial % 2);
  }
  // From ten empty cells on, the search is long enough for the helper threads to take part.
  for (int trial = 0; trial < scaled(12); ++trial) {
    const Game game = random_game(random, 10);
    check_expectation(game, random_options(random, opponents), 1 + trial % 4);
  }
}

TEST(Expect, EqualsThePlainRecursionAgainstTextbookOpponents) {
  Random random(10);
  const auto opponents = {"minimax",    "alphabeta", "maxmin",     "rules",
                          "expectimax", "solver",    "alphabeta:2"};
  for (int trial = 0; trial < scaled(250); ++trial) {
    const Game game = random_game(random, 1 + trial % 7);
    check_expectation(game, random_options(random, opponents), 1 + trial % 3);
  }
  check_expectation(Game(), {.agent = Side::first, .opponent = Player("shortcut")}, 2);
}

TEST(Expect, GivesTheKnownValuesOfTicTacToe) {
  const auto value = [](std::string_view rewards, Side agent, bool never_lose = false) {
    return expect(Game(),
                  {.rewards = parse_rewards(rewards), .agent = agent, .never_lose = never_lose});
  };
  EXPECT_EQ(value("20,10,-20", Side::first).value, q("1915/96"));
  EXPECT_EQ(value("20,10,-20", Side::first).chances, chances_of("191/192", "1/192", "0"));
  EXPECT_EQ(value("20,10,-20", Side::second).chances, chances_of("866/945", "79/945", "0"));
  EXPECT_EQ(value("20,0,-20", Side::first).value, q("955/48"));
  EXPECT_EQ(value("20,0,-20", Side::second).chances, chances_of("878/945", "1/15", "4/945"));
  EXPECT_EQ(value("20,0,-20", Side::second, true).value, q("3464/189"));
  EXPECT_EQ(value("1,0,0", Side::second).chances, chances_of("887/945", "43/945", "1/63"));
  // A second player that never errs, and tries its best not to win.
  EXPECT_EQ(value("-1,0,0", Side::second, true).chances.win, q("542/945"));

  const Expectation late =
      expect(Game("tictactoe", {.position = "xo.ooxx.."}), {.rewards = {20, 10, -20}});
  EXPECT_EQ(late.moves.at(0).value, -5);
  EXPECT_EQ(late.moves.at(1).value, 15);
  EXPECT_EQ(late.moves.at(2).value, 0);
}

TEST(Expect, GivesTheKnownValueOfFourByFourWithAnyThreads) {
  for (const int threads : {1, 2, 5}) {
    EXPECT_EQ(expect(Game("mnk:4,4,4"), {.rewards = {20, 10, -20}}, {.threads = threads}).value,
              q("2693074/135135"));
  }
}

TEST(Expect, AForcedWinIsCertainOnALargeBoard) {
  EXPECT_EQ(expect(Game("mnk:8,8,3")).chances, chances_of("1", "0", "0"));
}

TEST(Expect, TakesRewardsThatAreNotInLowestTerms) {
  EXPECT_EQ(expect(Game(), {.rewards = {Rational(40, 2), Rational(-30, -3), -20}}).value,
            q("1915/96"));
}

}  // namespace
}  // namespace plywise::test
