#include "support/gomoku.hpp"

#include <set>

#include "games/gomoku/engine/search_game.hpp"

namespace plywise::test {
namespace {

using namespace gomoku;

std::vector<Point> picked(SearchGame searched, search::Pressure pressure) {
  static Experience experience;
  searched.use_experience(experience);
  SearchGame::Picker picker(searched,
                            {.entry = search::Entry{.move = point_at(2, 2)}, .pressure = pressure});
  std::vector<Point> moves;
  while (const auto candidate = picker.next()) moves.push_back(candidate->move);
  std::sort(moves.begin(), moves.end());
  return moves;
}

void expect_same(const PatternBoard& kept, const PatternBoard& fresh) {
  EXPECT_EQ(kept.key(), fresh.key());
  for (const Side side : {Side::first, Side::second}) {
    for (const Total total :
         {worth_to_mover, worth_to_enemy, fives, open_fours, forks, good_fours, any_fours}) {
      EXPECT_EQ(kept.total(side, total), fresh.total(side, total));
    }
    for (const Point point : kept.variant().points())
      ASSERT_EQ(kept.pattern(side, point), fresh.pattern(side, point));
  }
}

TEST(PatternBoard, MoveByMoveEqualsFromScratch) {
  Random random(42);
  for (int round = 0; round < scaled(30); ++round) {
    const Position start = position_of(crowded_game(random, any_gomoku(random), 20, 8));
    Position position = start;
    PatternBoard board(start);
    std::vector<Point> line;
    while (!position.is_over() && line.size() < 150) {
      const auto legal = position.legal_moves();
      line.push_back(legal[random.below(legal.size())]);
      position.play(line.back());
      board.play(line.back());
      ASSERT_EQ(board.is_won(), position.winner().has_value());
    }
    expect_same(board, PatternBoard(position));
    for (auto move = line.rbegin(); move != line.rend(); ++move) board.undo(*move);
    expect_same(board, PatternBoard(start));
  }
}

TEST(MovePicker, GivesEveryLegalMoveOnceWhenThereIsNoPressure) {
  Random random(43);
  for (int round = 0; round < scaled(150); ++round) {
    const Game game = crowded_game(random, any_gomoku(random), round % 50, 8);
    ASSERT_EQ(picked(SearchGame(position_of(game)), search::Pressure::none),
              position_of(game).legal_moves())
        << game.position();
  }
}

TEST(MovePicker, UnderAThreatLeavesOutOnlyMovesThatLose) {
  Random random(44);
  for (int threats = 0; threats < scaled(40);) {
    const Game game = crowded_game(random, any_gomoku(random), 10 + threats % 25, 7);
    Position position = position_of(game);
    const SearchGame searched(position);
    if (searched.pressure() != search::Pressure::threat || wins_within(position, 1)) continue;
    ++threats;
    const std::vector<Point> given = picked(searched, searched.pressure());
    ASSERT_EQ(std::set(given.begin(), given.end()).size(), given.size());
    const auto legal = position.legal_moves();
    for (const Point move : legal) {
      // Every move in the box could matter; of the rest, a sample is enough.
      const bool is_near = PatternBoard(position).prior(move) > 60;
      if (std::binary_search(given.begin(), given.end(), move) ||
          (!is_near && random.below(40) != 0))
        continue;
      const Position next = after(position, move);
      const PatternBoard board(next);
      ASSERT_GT(board.total(board.mover(), open_fours), 0) << game.position();
      Position attacked = after(next, board.first(board.mover(), Threat::open_four));
      ASSERT_TRUE(random.below(8) != 0 || loses_within(attacked, 2)) << game.position();
    }
  }
}

/// Follows the winner's moves as the engine gives them, against every defence.
void check_win(const Game& game, int plies, int& budget) {
  const BestMove found = best(game, Player("engine"), {}, {.nodes = 300'000});
  ASSERT_TRUE(found.mate && *found.mate > 0)
      << game.name() << ' ' << game.position() << " in " << plies;
  const Game attacked = played(game, found.move);
  for (const std::string& defence : attacked.legal_moves()) {
    const Game defended = played(attacked, defence);
    ASSERT_FALSE(defended.outcome()) << defended.position();
    Position position = position_of(defended);
    if (!wins_within(position, 1) && --budget > 0) check_win(defended, *found.mate - 2, budget);
  }
}

TEST(GomokuEngine, AReportedWinHoldsAgainstEveryDefence) {
  Random random(45);
  for (int wins = 0; wins < scaled(6);) {
    const Game game =
        crowded_game(random, pick(random, {"gomoku:8", "standard:8", "renju"}), 16, 8);
    const BestMove found = best(game, Player("engine"), {}, {.nodes = 5000});
    if (found.mate.value_or(0) < 5) continue;
    ++wins;
    int budget = 150;
    check_win(game, *found.mate, budget);
  }
}

TEST(GomokuEngine, ProofsAgreeWithTheExactSolver) {
  Random random(46);
  int proofs = 0;
  for (int round = 0; round < scaled(150); ++round) {
    const Game game =
        crowded_game(random, pick(random, {"gomoku:6", "gomoku:7"}), 18 + round % 12, 7);
    const BestMove found = best(game, Player("engine"), {}, {.nodes = 4000});
    if (!found.mate) continue;
    ++proofs;
    const Solution exact =
        solve(Game(game.name() == "gomoku:6" ? "mnk:6,6,5" : "mnk:7,7,5", {game.position()}));
    EXPECT_EQ(exact.result, *found.mate > 0 ? Result::win : Result::loss) << game.position();
    EXPECT_LE(exact.plies.value_or(99), std::abs(*found.mate)) << game.position();
  }
  EXPECT_GT(proofs, 20);
}

TEST(GomokuEngine, AMateComesWithItsWholeLine) {
  Random random(47);
  for (int round = 0; round < scaled(100); ++round) {
    const Game game = crowded_game(random, any_gomoku(random), 8 + round % 30, 9);
    for (const Variation& line :
         best(game, Player("engine"), {.multipv = 1 + round % 2}, {.nodes = 1 + random.below(8000)})
             .lines) {
      Game end = game;
      for (const std::string& move : line.pv) {
        ASSERT_EQ(std::ranges::count(end.legal_moves(), move), 1) << game.position();
        end.play(move);
      }
      if (!line.mate) continue;
      EXPECT_EQ(std::ssize(line.pv), std::abs(*line.mate));
      EXPECT_EQ(end.outcome().value().winner,
                *line.mate > 0 ? game.to_move() : other(game.to_move()));
    }
  }
}

TEST(GomokuEngine, CountsTheDefendersFarOffFours) {
  // h8 makes two open threes, which win unless White has fours in the corner that win first.
  const std::string fork = "f8 a1 g8 a2 h6 b4 h7 c4 o15";
  EXPECT_EQ(best(played(Game("gomoku"), fork + " o1"), Player("engine"), {.depth = 6}).mate, 5);
  const Game game = played(Game("gomoku"), "f8 a1 g8 a2 h6 b4 h7 c4 o15 a3 o13 d4 h8");
  EXPECT_GT(best(game, Player("engine"), {.depth = 6}).mate.value_or(0), 0);
}

TEST(GomokuEngine, BlocksAnOpenThreeWithoutPruningToo) {
  const Game game = played(Game("gomoku"), "f8 k3 g8 k4 h8");
  const std::string move = best(game, Player("engine"), {.depth = 1, .pruning = false}).move;
  EXPECT_TRUE(move == "e8" || move == "i8") << move;
}

TEST(GomokuEngine, AnswersLegallyWhenTheOnlyDefenceIsForbidden) {
  const Game game = played(Game("renju"), "f8 d4 g8 e5 h6 f6 h7 a15 c3 g7");
  ASSERT_EQ(game.forbidden_moves(), std::vector<std::string>{"h8"});
  const BestMove found = best(game, Player("engine"), {}, {.time = std::chrono::hours(1)});
  EXPECT_NE(found.move, "h8");
  EXPECT_EQ(found.mate, -2);
}

TEST(GomokuEngine, ALeafSeesAPlainFourWhoseBlockIsForbidden) {
  const Game game = played(Game("renju"), "f8 d4 g8 e5 h6 f6 h7 a15 c3");
  SearchGame searched(position_of(game));
  const search::Limits no_limits;
  search::Control control(no_limits);
  search::NodeCounter counter(control, true);
  search::Line line;
  EXPECT_EQ(searched.quiescence({0, -search::infinity, search::infinity, &line, counter}),
            search::win_at(3));
  ASSERT_EQ(line.size(), 3U);
  EXPECT_EQ(line.front(), point_at(6, 8));
}

TEST(GomokuEngine, StopsByItselfOnANearlyFullBoard) {
  Random random(48);
  for (const char* name : {"gomoku:5", "standard:7", "renju"}) {
    const Game empty(name);
    const Game game =
        crowded_game(random, name, static_cast<int>(empty.legal_moves().size()) - 3, 15);
    const BestMove found = best(game, Player("engine"), {}, {.time = std::chrono::hours(1)});
    EXPECT_EQ(std::ranges::count(game.legal_moves(), found.move), 1);
  }
}

TEST(GomokuEngine, ChoosesTheBetterSideInSwap2) {
  Mover engine(Player("engine"), 1);
  const Budget budget{.nodes = 50'000};
  EXPECT_EQ(engine.swap2(Game("gomoku"), {}, budget).size(), 3);
  EXPECT_TRUE(engine.swap2(played(Game("gomoku"), "h8 a1 h9"), {}, budget).empty());
  EXPECT_EQ(engine.swap2(played(Game("gomoku"), "a1 h8 o15 h9 a15"), {}, budget).size(), 1);
  EXPECT_TRUE(refuses([&] { engine.swap2(played(Game("gomoku"), "h8")); }, "0, 3 and 5"));
}

}  // namespace
}  // namespace plywise::test
