#include <thread>

#include "support/support.hpp"

namespace plywise::test {
namespace {

using namespace std::chrono_literals;

/// Calls that could never finish.
std::vector<std::function<void(const Budget&)>> endless_calls() {
  const Game game("mnk:8,8,5");
  return {
      [=](const Budget& budget) { solve(game, budget); },
      [=](const Budget& budget) { expect(game, {}, budget); },
      [=](const Budget& budget) { expect(game, {.opponent = Player("epsilon:0.5")}, budget); },
      [=](const Budget& budget) { count(game, {}, budget); },
      [=](const Budget& budget) { best(game, Player("perfect"), {}, budget); },
      [=](const Budget& budget) { match(game, Player("minimax"), Player("random"), {}, budget); }};
}

TEST(Budget, EachLimitEndsEachExactCall) {
  for (const auto& call : endless_calls()) {
    EXPECT_EQ(limit_met([&] { call({.time = 20ms}); }), Limit::time);
    EXPECT_EQ(limit_met([&] { call({.threads = 3, .memory_mb = 1}); }), Limit::memory);
  }
  EXPECT_EQ(limit_met([] { perft(Game("mnk:8,8,5"), 20, {.nodes = 1000}); }), Limit::nodes);
}

TEST(Budget, ProgressComesOnTheCallingThreadAndCanStopTheCall) {
  for (const auto& call : endless_calls()) {
    std::stop_source source;
    const auto stop_soon = [&, caller = std::this_thread::get_id()](const Progress& progress) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      EXPECT_GT(progress.nodes, 0U);
      source.request_stop();
    };
    EXPECT_EQ(
        limit_met([&] { call({.threads = 3, .stop = source.get_token(), .progress = stop_soon}); }),
        Limit::stop);
  }
}

TEST(Budget, ASearchingPlayerAlwaysHasAMoveInTime) {
  const Game game("mnk:8,8,5");
  for (const char* name : {"solver", "minimax", "maxmin", "rules", "expectimax"}) {
    EXPECT_NO_THROW(played(game, Mover(Player(name)).move(game, {.time = 1ms})));
    EXPECT_FALSE(best(game, Player(name), {}, {.time = 1ms}).exact);
  }
}

}  // namespace
}  // namespace plywise::test
