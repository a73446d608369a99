#include <cmath>

#include "match/statistics.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

TEST(Sprt, GivesTheRatioOfTheBinomialLikelihoods) {
  const SprtState state = sprt_state({0, 10}, {.wins = 5150, .losses = 4850});
  const double high = 1 / (1 + std::pow(10, -10.0 / 400));
  EXPECT_NEAR(state.llr, 5150 * std::log(high / 0.5) + 4850 * std::log((1 - high) / 0.5), 1e-6);
  EXPECT_NEAR(state.upper, std::log(19), 1e-9);
  EXPECT_EQ(state.accepted, 1);
}

TEST(Sprt, TakesAShortSweepForWhatItIsWorth) {
  const double high = 1 / (1 + std::pow(10, -50.0 / 400));
  const SprtState state = sprt_state({0, 50}, {.wins = 6});
  EXPECT_NEAR(state.llr, 6 * std::log(high / 0.5), 1e-6);
  EXPECT_FALSE(state.accepted);
  EXPECT_NEAR(sprt_state({0, 50}, {.losses = 6}).llr, 6 * std::log((1 - high) / 0.5), 1e-6);
  EXPECT_NEAR(sprt_state({0, 50}, {.draws = 6}).llr, 6 * std::log((1 - high) / 0.5), 1e-6);
}

TEST(Sprt, ErrsAboutAsOftenAsItIsAllowedTo) {
  Random random(61);
  for (const int truth : {0, 1}) {
    const std::uint64_t wins_in_1000 = truth == 0 ? 400 : 471;  // 200 are draws; 471 is 50 Elo
    int errors = 0;
    for (int test = 0; test < 400; ++test) {
      MatchResult result;
      while (!sprt_state({0, 50}, result).accepted) {
        const std::uint64_t drawn = random.below(1000);
        const Result unless_won = drawn < 800 ? Result::loss : Result::draw;
        result.add(drawn < wins_in_1000 ? Result::win : unless_won);
      }
      errors += sprt_state({0, 50}, result).accepted == truth ? 0 : 1;
    }
    EXPECT_GT(errors, 5);
    EXPECT_LT(errors, 36);
  }
}

}  // namespace
}  // namespace plywise::test
