#include "support/gomoku.hpp"

#include <algorithm>

namespace plywise::test {
namespace {

/// Renju with Black to move, and the stones where they are named.
Game renju(std::string_view black, std::string_view white = "") {
  std::string marks(225, '.');
  for (const auto& [stones, mark] : {std::pair{black, 'x'}, {white, 'o'}}) {
    const std::string placed = played(Game("gomoku"), stones).position();
    for (std::size_t index = 0; index < marks.size(); ++index) {
      if (placed[index] != '.') marks[index] = mark;
    }
  }
  return Game("renju", {marks, Side::first});
}

std::string verdict_on(const Game& game, std::string_view move) {
  const auto outcome = played(game, move).outcome();
  return outcome ? outcome->reason.substr(outcome->reason.rfind(": ") + 1) : "legal";
}

TEST(Gomoku, AnOverlineWinsOnlyWhereTheRuleAllows) {
  const std::string black_six = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1";
  const std::string white_six = "o8 a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1";
  EXPECT_EQ(played(Game("gomoku"), black_six).outcome().value().winner, Side::first);
  EXPECT_FALSE(played(Game("standard"), black_six).outcome());
  EXPECT_FALSE(played(Game("standard"), white_six).outcome());
  EXPECT_EQ(played(Game("renju"), black_six).outcome().value().winner, Side::second);
  EXPECT_EQ(played(Game("renju"), white_six).outcome().value().line.size(), 6);
}

TEST(Renju, ForbidsOverlinesDoubleFoursAndDoubleThrees) {
  EXPECT_EQ(verdict_on(renju("e8 f8 g8 i8 j8"), "h8"), " an overline");
  EXPECT_EQ(verdict_on(renju("e8 f8 g8 h5 h6 h7", "d8 h4"), "h8"), " two fours");
  EXPECT_EQ(verdict_on(renju("e8 g8 i8 k8"), "h8"), " two fours");
  EXPECT_EQ(verdict_on(renju("f8 g8 h6 h7"), "h8"), " two open threes");
  EXPECT_EQ(verdict_on(renju("e8 f8 g8 h6 h7"), "h8"), "legal");
  EXPECT_EQ(renju("f8 g8 h6 h7").forbidden_moves(), std::vector<std::string>{"h8"});
}

TEST(Renju, AFiveOutweighsAnyFoul) {
  EXPECT_EQ(verdict_on(renju("d8 e8 f8 g8 h5 h6 h7 h9 h10"), "h8"), "5 in a row");
}

TEST(Renju, AThreeCountsOnlyIfItsStraightFourIsLegal) {
  // With d8 taken, the row's only straight four is at i8.
  EXPECT_EQ(verdict_on(renju("f8 g8 h6 h7", "d8"), "h8"), " two open threes");
  EXPECT_EQ(verdict_on(renju("f8 g8 h6 h7", "d8 j8"), "h8"), "legal");
  EXPECT_EQ(verdict_on(renju("f8 g8 h6 h7 i11 i12 i10", "d8"), "h8"), "legal");     // i8: two fours
  EXPECT_EQ(verdict_on(renju("f8 g8 h6 h7 i9 i10 i11 i12", "d8"), "h8"), "legal");  // i8: a five
  EXPECT_EQ(verdict_on(renju("f8 g8 h6 h7 i10 i11 j9 k10", "d8"), "h8"),
            "legal");  // i8: two threes
}

TEST(Gomoku, ReadsMovesAsPeoplePasteThem) {
  const Game game = played(Game("gomoku"), "h8 i9 j10");
  for (const char* text :
       {"h8i9j10", "H8,I9, J10", "1.h8 2. i9\r\n3.j10", "h8，i9，j10", "[h8; i9; j10]"}) {
    EXPECT_EQ(played(Game("gomoku"), text).moves(), game.moves()) << text;
    EXPECT_EQ(Game("gomoku", {text}).position(), game.position()) << text;
  }
  EXPECT_EQ(Game("gomoku", {game.position()}).to_move(), Side::second);
  EXPECT_EQ(played(Game("gomoku:6x5"), "a1 f5").position(),
            ".....o" + std::string(18, '.') + "x.....");
}

TEST(Gomoku, RefusesWhatIsWrongWithTheCause) {
  EXPECT_TRUE(refuses([] { played(Game("gomoku"), "h8h8"); }, "h8 is already taken"));
  EXPECT_TRUE(refuses([] { played(Game("gomoku"), "h8p1"); }, "a1 to o15"));
  EXPECT_TRUE(refuses([] { played(Game("gomoku"), "h8i"); }, "move 2"));
  EXPECT_TRUE(refuses([] { Game("standard:23"); }, "5 to 22"));
  EXPECT_TRUE(refuses([] { Game("renju:20"); }, "15x15"));
  EXPECT_TRUE(refuses([] { Game("gomoku:5", {"xxx../...../...../...../....."}); }, "--to-move"));
  EXPECT_TRUE(refuses([] { Game("gomoku:5", {"xxxxx/ooooo/...../...../....."}); }, "both sides"));
  EXPECT_TRUE(refuses([] { Game("gomoku:5", {"x.../....../...../...../....."}); }, "row 1"));
  EXPECT_TRUE(refuses([] { solve(Game("renju")); }, "exact answers"));
  EXPECT_TRUE(refuses([] { best(Game("renju"), Player("minimax")); }, "engine"));
}

TEST(Gomoku, FreestyleIsFiveInARow) {
  Random random(41);
  for (int round = 0; round < scaled(20); ++round) {
    const Game game = crowded_game(random, "gomoku:7x6", 30, 6);
    EXPECT_EQ(perft(game, 3), perft(Game("mnk:7,6,5", {game.position()}), 3)) << game.position();
  }
}

}  // namespace
}  // namespace plywise::test
