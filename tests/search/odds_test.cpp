// The whole-number arithmetic of the odds, beside the same in floating point.
#include <cmath>

#include "games/gomoku/engine/stone_correction.hpp"
#include "search/forecast.hpp"
#include "support/support.hpp"

namespace plywise::search {
namespace {

double in_units(Odds odds) {
  return static_cast<double>(odds) / odds_scale;
}

TEST(Odds, LogarithmsAreClose) {
  for (int number = 1; number < 5000; ++number)
    ASSERT_NEAR(in_units(log_of(number)), std::log(number), 0.11 + std::log(number) / 100)
        << number;
  for (Score lead = 0; lead <= 2000; ++lead) {
    ASSERT_NEAR(in_units(log_of_lead(lead)), std::log1p(lead / 100.0), 0.12) << lead;
    ASSERT_EQ(log_of_lead(-lead), -log_of_lead(lead));
  }
  EXPECT_EQ(log_of_lead(2 * infinity), log_of_lead(2000));
}

TEST(Odds, NormalisedPriorsAreChancesThatSumToOne) {
  Random random(7);
  for (int round = 0; round < 200; ++round) {
    std::vector<int> priors(1 + random.below(484));
    for (int& prior : priors) prior = static_cast<int>(random.below(2000)) - 1500;
    const int normaliser = softmax_normaliser(priors);
    double sum = 0;
    for (const int prior : priors) sum += std::exp((prior - normaliser) / double{prior_scale});
    ASSERT_NEAR(sum, 1, 0.2);
  }
}

TEST(Odds, ALessonIsTheOutcomeLessItsChance) {
  for (Odds forecast = -40 * odds_scale; forecast <= 40 * odds_scale; forecast += 37) {
    const double chance = 1 / (1 + std::exp(-in_units(forecast)));
    ASSERT_NEAR(lesson_from(forecast, true, 400), 400 * (1 - chance), 7) << forecast;
    ASSERT_NEAR(lesson_from(forecast, false, 400), -400 * chance, 7) << forecast;
  }
}

TEST(Odds, ALearnedWeightComesToTheMovesRateOfSuccess) {
  LearnedOdds weight;
  for (int tried = 0; tried < 20'000; ++tried)
    weight.add(lesson_from(weight.value(), tried % 10 == 0, 100));
  EXPECT_NEAR(in_units(weight.value()), std::log(1.0 / 9), 0.2);
  for (int tried = 0; tried < 100; ++tried) weight.add(800);
  EXPECT_EQ(weight.value(), LearnedOdds::limit);
}

TEST(Odds, WhatIsExpectedOfANodeCountsOnlyTowardTheWholeForecast) {
  constexpr OddsWeights weights{.number = -100, .cut = 500, .lead = 100};
  Node node{.depth = one_ply, .alpha = 0, .beta = 1, .is_principal = false, .evaluation = 100};
  const Forecast plain(weights, node, 0, 4);
  EXPECT_NEAR(in_units(plain.with_standing(0)), std::log(0.25), 0.05);
  EXPECT_NEAR(in_units(plain.with_standing(100)), std::log(0.5), 0.05);
  node.expects_cut = true;
  const Forecast expected(weights, node, 0, 4);
  EXPECT_EQ(expected.with_standing(100), plain.with_standing(100));
  EXPECT_EQ(expected.whole(), plain.whole() + 500);
}

TEST(StoneCorrection, WhatAStoneIsFoundToBeWorthHoldsOnAnotherLine) {
  using gomoku::point_at;
  gomoku::StoneCorrection correction;
  correction.add(Side::first, point_at(7, 7));
  for (int step = 0; step < 1000; ++step)
    correction.learn(Side::second, -120 - correction.error(Side::second));
  correction.take_back();
  correction.add(Side::first, point_at(3, 3));
  correction.add(Side::second, point_at(7, 7));
  EXPECT_EQ(correction.error(Side::first), 0);
  correction.take_back();
  correction.add(Side::second, point_at(4, 4));
  correction.add(Side::first, point_at(7, 7));
  EXPECT_NEAR(correction.error(Side::first), 120, 2);
  EXPECT_EQ(correction.error(Side::second), -correction.error(Side::first));
}

}  // namespace
}  // namespace plywise::search
