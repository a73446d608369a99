#include <cmath>

#include "match/statistics.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

SprtState by_games(const Sprt& sprt, const MatchResult& result) {
  return sprt_state(sprt, std::array{result.losses, result.draws, result.wins});
}

using Pairs = std::array<std::uint64_t, 5>;

/// The figures are those of fastchess's own tests, for its logistic model.
TEST(Sprt, AgreesWithFastchess) {
  EXPECT_NEAR(sprt_state({0.5, 2.5}, Pairs{223, 9863, 21279, 10037, 246}).llr, -3.07, 0.005);
  EXPECT_NEAR(sprt_state({0, 2}, Pairs{871, 26175, 55983, 26678, 821}).llr, -4.98, 0.005);
  EXPECT_NEAR(by_games({0.5, 2.5}, {.wins = 21404, .draws = 40708, .losses = 21184}).llr, -1.57,
              0.005);
  EXPECT_NEAR(by_games({0, 2}, {.wins = 57433, .draws = 106593, .losses = 57030}).llr, -2.59,
              0.005);
}

TEST(Elo, OverPairsAgreesWithFastchess) {
  for (const auto& [pairs, elo, error] : {std::tuple{Pairs{34, 54, 63, 64, 75}, 55.58, 27.65},
                                          {Pairs{332, 433, 498, 333, 334}, -8.64, 10.33},
                                          {Pairs{7895, 8757, 5685, 568, 9999}, -21.04, 2.95}}) {
    const EloEstimate found = estimate_elo({2 * pairs[0] + pairs[1] + pairs[2], pairs[1] + pairs[3],
                                            pairs[2] + pairs[3] + 2 * pairs[4]},
                                           pairs);
    EXPECT_NEAR(found.elo, elo, 0.005);
    EXPECT_NEAR(found.error, error, error / 300);
  }
}

TEST(Sprt, GivesTheRatioOfTheBinomialLikelihoods) {
  const SprtState state = by_games({0, 10}, {.wins = 5150, .losses = 4850});
  const double high = 1 / (1 + std::pow(10, -10.0 / 400));
  EXPECT_NEAR(state.llr, 5150 * std::log(high / 0.5) + 4850 * std::log((1 - high) / 0.5), 1e-6);
  EXPECT_NEAR(state.upper, std::log(19), 1e-9);
  EXPECT_EQ(state.accepted, 1);
}

TEST(Sprt, TakesAShortSweepForWhatItIsWorth) {
  const double high = 1 / (1 + std::pow(10, -50.0 / 400));
  const SprtState state = by_games({0, 50}, {.wins = 6});
  EXPECT_NEAR(state.llr, 6 * std::log(high / 0.5), 1e-6);
  EXPECT_FALSE(state.accepted);
  EXPECT_NEAR(by_games({0, 50}, {.losses = 6}).llr, 6 * std::log((1 - high) / 0.5), 1e-6);
  EXPECT_NEAR(by_games({0, 50}, {.draws = 6}).llr, 6 * std::log((1 - high) / 0.5), 1e-6);
}

TEST(Sprt, ErrsAboutAsOftenAsItIsAllowedTo) {
  Random random(61);
  for (const int truth : {0, 1}) {
    const std::uint64_t wins_in_1000 = truth == 0 ? 400 : 471;  // 200 are draws; 471 is 50 Elo
    int errors = 0;
    for (int test = 0; test < 400; ++test) {
      MatchResult result;
      while (!by_games({0, 50}, result).accepted) {
        const std::uint64_t drawn = random.below(1000);
        const Result unless_won = drawn < 800 ? Result::loss : Result::draw;
        result.add(drawn < wins_in_1000 ? Result::win : unless_won);
      }
      errors += by_games({0, 50}, result).accepted == truth ? 0 : 1;
    }
    EXPECT_GT(errors, 5);
    EXPECT_LT(errors, 36);
  }
}

}  // namespace
}  // namespace plywise::test
