#include <set>

#include "match/statistics.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

std::vector<PlayedGame> games_of(std::string_view a, std::string_view b, MatchOptions options) {
  std::vector<PlayedGame> games;
  options.on_game = [&](const PlayedGame& game) { games.push_back(game); };
  match(Game(), Player(a), Player(b), options);
  return games;
}

TEST(Match, MaxminDrawsItselfWithAnyMoveOrder) {
  for (const auto seed : {std::optional<std::uint64_t>(), std::optional<std::uint64_t>(1)}) {
    std::set<std::vector<std::string>> lines;
    for (const PlayedGame& game : games_of("maxmin", "maxmin", {.games = 10, .seed = seed})) {
      EXPECT_EQ(game.result, Result::draw);
      EXPECT_EQ(game.a_side, game.number % 2 == 1 ? Side::first : Side::second);
      lines.insert(game.moves);
    }
    EXPECT_EQ(lines.size() > 1, seed.has_value());
  }
}

TEST(Match, ASeedRepeatsIt) {
  const auto last_game = [](std::uint64_t seed) {
    return games_of("epsilon:0.5", "random", {.games = 20, .seed = seed}).back().moves;
  };
  EXPECT_EQ(last_game(1), last_game(1));
  EXPECT_NE(last_game(1), last_game(2));
}

TEST(Match, ScoresApproachTheExactChances) {
  const MatchResult result =
      match(Game(), Player(), Player(), {.games = 6300, .swap_sides = false, .seed = 3});
  EXPECT_NEAR(static_cast<double>(result.wins), 3685, 160);  // 737/1260
  EXPECT_NEAR(static_cast<double>(result.draws), 800, 110);  // 8/63
  const MatchResult perfect = match(Game(), Player("perfect"), Player(), {.games = 400, .seed = 4});
  EXPECT_EQ(perfect.losses, 0U);
}

TEST(Elo, FollowsTheLogisticCurve) {
  EXPECT_NEAR(estimate_elo(75, 0, 25).elo, 190.85, 0.01);
  EXPECT_NEAR(estimate_elo(0, 50, 50).elo, -190.85, 0.01);
  EXPECT_NEAR(estimate_elo(50, 0, 50).error, 68.10, 0.01);
  EXPECT_EQ(estimate_elo(0, 10, 0).error, 0);
  EXPECT_NEAR(estimate_elo(10, 0, 0).elo, 636.43, 0.01);
}

}  // namespace
}  // namespace plywise::test
