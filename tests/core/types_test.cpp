#include "core/text.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

TEST(Numbers, AreReadExactly) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"20", "20"},   {"-0.1", "-1/10"},    {"+.5", "1/2"},     {"5.", "5"},
      {"010", "10"},  {"0.080", "2/25"},    {"1e-3", "1/1000"}, {"2.5E+2", "250"},
      {"2/6", "1/3"}, {" 1 / -4 ", "-1/4"}, {"\u22122", "-2"},  {"-0", "0"}};
  for (const auto& [text, number] : cases)
    EXPECT_EQ(to_string(parse_rational(text)), number) << text;
}

TEST(Numbers, BadOnesAreRefusedWithTheCause) {
  for (const char* text :
       {"", ".", "-", "nan", "inf", "1e", "e5", "1.2.3", "1/2/3", "0x10", "1 0", "--1"}) {
    EXPECT_TRUE(refuses([&] { parse_rational(text); }, "is not a number")) << text;
  }
  EXPECT_TRUE(refuses([] { parse_rational("1/0"); }, "divides by zero"));
  EXPECT_TRUE(refuses([] { parse_rational("1e999999999999999999999"); }, "exponent"));
  EXPECT_TRUE(refuses([] { parse_rational(std::string(1001, '1')); }, "at most 1000"));
  EXPECT_TRUE(refuses([] { parse_rewards("1,0"); }, "three numbers"));
  EXPECT_TRUE(refuses([] { parse_rewards("1,x,0"); }, "'x' is not a number"));
  EXPECT_TRUE(refuses([] { parse_whole("18446744073709551616", "n", 0, ~0ULL); }, "whole number"));
}

TEST(Numbers, DecimalsAreCutAndSaySo) {
  EXPECT_EQ(to_decimal(q("1915/96")), "19.947916...");
  EXPECT_EQ(to_decimal(q("-1/8")), "-0.125");
  EXPECT_EQ(to_decimal(q("100")), "100");
  EXPECT_EQ(to_decimal(q("0")), "0");
  EXPECT_EQ(to_decimal(q("-1e-9")), "-0.000000...");
  EXPECT_EQ(to_decimal(q("2/3"), 0), "0...");
}

TEST(Text, QuotesCannotCarryControlCodesOrBrokenCharacters) {
  EXPECT_EQ(quote("a\x1b[2J\n"), "'a\\x1b[2J\\x0a'");
  EXPECT_EQ(quote("é\xff\xc2\x9b"), "'é\\xff\\xc2\\x9b'");
  EXPECT_EQ(quote("\xed\xa0\x80"), "'\\xed\\xa0\\x80'");
  EXPECT_LT(quote(std::string(5000, 'x')).size(), 130U);
}

TEST(Random, HappensWithTheGivenProbability) {
  Random random(1);
  int hits = 0;
  for (int trial = 0; trial < 30000; ++trial) hits += random.happens(q("1/3")) ? 1 : 0;
  EXPECT_NEAR(hits, 10000, 300);
  EXPECT_FALSE(random.happens(0));
  EXPECT_TRUE(random.happens(1));
}

}  // namespace
}  // namespace plywise::test
