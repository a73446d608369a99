#include <algorithm>

#include "games/xiangqi/state.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

Game from_fen(const std::string& fen, std::string_view moves = "") {
  return played(Game("xiangqi", {fen}), moves);
}

Game random_xiangqi(Random& random, Game game, int plies) {
  for (; plies > 0 && !game.legal_moves().empty(); --plies) {
    const auto legal = game.legal_moves();
    game.play(legal[random.below(legal.size())]);
  }
  return game;
}

std::string verdict_after_two_laps(const std::string& fen, const std::string& lap) {
  EXPECT_FALSE(from_fen(fen, lap).outcome());
  const Game game = from_fen(fen, lap + ' ' + lap);
  const Outcome outcome = game.outcome().value();
  return (outcome.winner ? game.side_name(other(*outcome.winner)) + ": " : "") + outcome.reason;
}

TEST(Xiangqi, CountsThePublishedMovesOfTheStart) {
  EXPECT_EQ(perft(Game("xiangqi"), 3), 79'666);
}

TEST(Xiangqi, TheQuickTestsOfAMoveAgreeWithPlayingIt) {
  using namespace plywise::xiangqi;
  Random random(71);
  for (int round = 0; round < scaled(40); ++round) {
    const Game game = random_xiangqi(random, Game("xiangqi"), 5 * (round % 40));
    plywise::xiangqi::Board board = xiangqi::position_of(game).board();
    const Side side = board.to_move();
    const Moves legal = board.legal_moves();
    for (Move move = 0; move < move_of(square_count, 0); ++move) {
      bool is_legal = board.can_move(move);
      if (is_legal) {
        const Piece captured = board.play(move);
        is_legal = !board.is_checked(side);
        EXPECT_TRUE(!is_legal || board.attackers(board.where(first_piece(side, Kind::general)),
                                                 other(side)) == 0);
        board.undo(move, captured);
      }
      ASSERT_EQ(std::count(legal.begin(), legal.end(), move), is_legal ? 1 : 0) << game.position();
    }
  }
}

TEST(Xiangqi, ASideWithNoMoveLoses) {
  EXPECT_EQ(from_fen("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1d1").outcome().value().reason, "checkmate");
  const Outcome stalemate = from_fen("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a8").outcome().value();
  EXPECT_EQ(std::pair(stalemate.winner, stalemate.reason),
            std::pair(std::optional(Side::first), std::string("stalemate")));
}

TEST(Xiangqi, JudgesRepetitions) {
  EXPECT_EQ(verdict_after_two_laps("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9"),
            "Red: perpetual check");
  EXPECT_EQ(verdict_after_two_laps("3k5/9/9/c8/9/9/9/9/1R7/5K3 w", "b1a1 a6b6 a1b1 b6a6"),
            "Red: perpetual chase");
  // The cannon is protected; the soldier has not crossed; and nothing is attacked.
  EXPECT_EQ(verdict_after_two_laps("3k5/9/9/c7r/9/9/9/9/1R7/5K3 w", "b1a1 a6b6 a1b1 b6a6"),
            "repetition");
  EXPECT_EQ(verdict_after_two_laps("3k5/9/9/p1p6/9/9/9/9/2R6/5K3 w", "c1a1 d9d8 a1c1 d8d9"),
            "repetition");
  EXPECT_EQ(verdict_after_two_laps(Game("xiangqi").position(), "a0a1 a9a8 a1a0 a8a9"),
            "repetition");
}

TEST(Xiangqi, PlayMayGoOnPastARefereesVerdict) {
  const Game late = from_fen("3k5/9/9/9/9/9/P8/9/9/5K3 w - - 119 70", "a3a4");
  EXPECT_EQ(late.outcome().value().reason, "120 plies without a capture");
  EXPECT_EQ(played(late, "d9e9").position(), "4k4/9/9/9/9/P8/9/9/9/5K3 w - - 121 71");
  EXPECT_FALSE(from_fen("3k5/4a4/9/9/9/9/9/9/9/2B2K3 r").outcome().value().winner);
}

TEST(Xiangqi, RefusesWhatCannotBeWithTheCause) {
  for (const auto& example : std::vector<std::pair<std::string, std::string>>{
           {"4k4/9/9/9/9/9/9/9/9/4K4", "face"},
           {"3k5/9/9/9/9/9/9/9/9/K8", "cannot stand on a0"},
           {"3k5/9/9/9/9/9/9/9/9/3EK4", "elephant cannot stand"},
           {"3k5/9/9/9/9/9/9/9/HHH6/4K4", "too many horses"},
           {"3k5/9/9/9/9/9/9/9/3R5/4K4 w", "Black is in check"},
           {"3k5/9/9/9/9/9/9/9/9/9", "no general"},
           {"3k5/9/9/9/9/9/9/9/9/4K5", "10 files"},
           {"3k5/4K4", "10 ranks"},
       }) {
    EXPECT_TRUE(refuses([&] { from_fen(example.first); }, example.second));
  }
  EXPECT_TRUE(refuses([] { played(Game("xiangqi"), "h2e2 h2e2"); }, "no piece on h2"));
  EXPECT_TRUE(refuses([] { played(Game("xiangqi"), "Ce2"); }, "could be"));
}

TEST(Xiangqi, ReadsEveryNotation) {
  for (const char* text :
       {"h2e2 h9g7", "H2-E2,H9-G7", "1. C2=5 H8+7", "c2.5 n8+7", "Ｃ２＝５ Ｈ８＋７", "Che2 Hg7",
        "1.炮二平五馬８進７", "砲2平5 马8进7"}) {
    EXPECT_EQ(played(Game("xiangqi"), text).moves(), (std::vector<std::string>{"h2e2", "h9g7"}))
        << text;
  }
  const Game soldiers = from_fen("3k5/9/2P3P2/2P3P2/2P6/9/9/R8/R8/4K4 w");
  for (const auto& [text, move] :
       std::vector<std::pair<std::string, std::string>>{{"前车平八", "a2b2"},
                                                        {"R-=8", "a1b1"},
                                                        {"中兵平八", "c6b6"},
                                                        {"二兵平四", "g6f6"},
                                                        {"前七进一", "c7c8"},
                                                        {"後兵三平二", "g6h6"},
                                                        {"Pe.6", "c5d5"}}) {
    EXPECT_EQ(soldiers.spell(text, "coordinates"), move) << text;
  }
}

TEST(Xiangqi, ReadsBackWhatItWrites) {
  Random random(72);
  for (int round = 0; round < scaled(30); ++round) {
    const Game start = round % 2 == 0 ? Game("xiangqi")
                                      : from_fen("3k5/9/2P3P2/2P3P2/2P1p4/4p1p2/4p1p2/9/9/5K3 w");
    const Game game = random_xiangqi(random, start, round % 2 == 0 ? 60 : round % 7);
    for (const std::string& move : game.legal_moves()) {
      for (const char* notation : {"iccs", "wxf", "algebraic", "chinese", "traditional"}) {
        ASSERT_EQ(played(game, game.spell(move, notation)).moves().back(), move)
            << game.position() << ' ' << notation;
      }
    }
  }
}

TEST(XiangqiEngine, FindsAMateWithItsLine) {
  const Game game = from_fen("4k4/9/9/9/9/9/9/9/RR7/3K5 w");
  const BestMove found = best(game, Player("engine"), {.depth = 8});
  ASSERT_EQ(found.mate, 3);
  Game end = game;
  for (const std::string& move : found.pv) end.play(move);
  EXPECT_TRUE(end.legal_moves().empty());
}

TEST(XiangqiEngine, DoesNotForfeitByRepetitionNorMateAfterTheLimit) {
  // Red is far behind, and its checks would hold if they were allowed.
  const Game game = from_fen("3k5/R8/9/9/9/9/9/7rr/9/5K3 w", "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8");
  const BestMove found = best(game, Player("engine"), {.depth = 1});
  EXPECT_NE(found.move, "a9a8");
  EXPECT_FALSE(
      best(from_fen("4k4/9/9/9/9/9/9/9/RR7/3K5 w - - 118 90"), Player("engine"), {.depth = 8})
          .mate);
}

TEST(XiangqiEngine, KnowsThatAChariotDoesNotBeatEveryGuard) {
  const auto score = [](const char* fen) {
    return best(from_fen(fen), Player("engine"), {.depth = 2}).score.value();
  };
  EXPECT_LT(score("2b1ka3/4a4/4b4/9/9/9/9/9/R8/3K5 w"), 100);
  EXPECT_GT(score("4ka3/4a4/9/9/9/9/9/9/R8/3K5 w"), 500);
}

}  // namespace
}  // namespace plywise::test
