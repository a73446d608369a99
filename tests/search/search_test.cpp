#include "games/gomoku/engine/search_game.hpp"
#include "games/kinarow/engine/search_game.hpp"
#include "games/kinarow/state.hpp"
#include "games/xiangqi/engine/search_game.hpp"
#include "games/xiangqi/state.hpp"
#include "search/path_entries.hpp"
#include "support/gomoku.hpp"
#include "textbook/alphabeta.hpp"

namespace plywise::test {
namespace {

using namespace std::chrono_literals;

/// The scores of the best moves by textbook alpha-beta, with the engine's evaluation and scale.
template <class SearchGame, class Position>
std::vector<int> textbook_scores(const Position& root, int depth, std::size_t lines) {
  constexpr int win_score = 100;
  textbook::Settings<Position> settings{.win_score = win_score, .depth = depth};
  settings.lead = [](const Position& position, Side side) {
    return SearchGame(position).evaluate() * (position.to_move() == side ? 1 : -1);
  };
  MemoryAccount memory(1);
  Meter meter({}, memory);
  Worker worker(meter);
  std::vector<int> scores;
  while (scores.size() < std::min(lines, root.legal_moves().size())) {
    textbook::Search<Position> search(root, settings, worker);
    const auto line = textbook::alphabeta(search);
    const int plies = win_score - std::abs(line.value) / textbook::point;
    const int decided = line.value > 0 ? search::win_at(plies) : -search::win_at(plies);
    scores.push_back(plies <= depth ? decided : line.value);
    settings.excluded.push_back(line.moves.front());
  }
  return scores;
}

std::vector<int> engine_scores(const Game& game, int depth, int lines, int threads) {
  std::vector<int> scores;
  const BestOptions options{.depth = depth, .multipv = lines, .pruning = false};
  for (const Variation& line :
       best(game, Player("engine"), options, {.threads = threads, .memory_mb = 1}).lines) {
    scores.push_back(static_cast<int>(line.score.value().get_d()));
  }
  return scores;
}

TEST(Search, WithoutPruningEqualsAlphaBetaInKInARow) {
  Random random(51);
  for (int round = 0; round < scaled(60); ++round) {
    const Game game = random_game(random, 3 + round % 8);
    const int depth = 1 + round % 6;
    EXPECT_EQ(engine_scores(game, depth, 2, 1),
              textbook_scores<kinarow::SearchGame>(kinarow::position_of(game), depth, 2))
        << describe(game) << " to depth " << depth;
  }
}

TEST(Search, WithoutPruningEqualsAlphaBetaInGomoku) {
  Random random(52);
  for (int round = 0; round < scaled(12); ++round) {
    const bool is_large = round % 4 == 0;
    const Game game = is_large
                          ? crowded_game(random, "renju", 30, 7)
                          : crowded_game(random, pick(random, {"gomoku:6", "standard:6"}), 22, 6);
    const int depth = is_large ? 1 : 2 + round % 3;
    EXPECT_EQ(engine_scores(game, depth, 2, 1 + round % 2),
              textbook_scores<gomoku::SearchGame>(position_of(game), depth, 2))
        << game.position() << " to depth " << depth;
  }
}

TEST(Search, WithoutPruningEqualsAlphaBetaInXiangqi) {
  Random random(54);
  for (int round = 0; round < scaled(6); ++round) {
    Game game("xiangqi");
    while (game.moves().size() < 30 && !game.outcome())
      game.play(game.legal_moves()[random.below(game.legal_moves().size())]);
    if (game.outcome()) continue;
    const Game fresh("xiangqi", {game.position()});
    EXPECT_EQ(engine_scores(fresh, 3, 1, 1),
              textbook_scores<xiangqi::SearchGame>(xiangqi::position_of(fresh), 3, 1))
        << game.position();
  }
}

TEST(Search, ProofsInKInARowAgreeWithTheExactSolver) {
  Random random(53);
  for (int round = 0; round < scaled(150); ++round) {
    const Game game = random_game(random, 4 + round % 12);
    const Solution exact = solve(game);
    const BestMove found = best(game, Player("engine"), {}, {.nodes = 3000});
    if (!found.mate) continue;
    EXPECT_EQ(exact.result, *found.mate > 0 ? Result::win : Result::loss) << describe(game);
    EXPECT_LE(exact.plies.value_or(99), std::abs(*found.mate)) << describe(game);
    EXPECT_EQ(std::ranges::count(exact.best, found.move), 1) << describe(game);
  }
}

TEST(Search, TheEngineCannotBeBeatenAtTicTacToe) {
  const Grade found = grade(Game(), Player("engine"), {.all_boards = false});
  EXPECT_EQ(found.first.value().blunders + found.second.value().blunders, 0);
}

Game middle_game() {
  return played(Game("gomoku"), "h8 h9 j10");
}

TEST(Search, OneThreadWithANodeLimitRepeatsExactly) {
  const BestMove once = best(middle_game(), Player("engine"), {}, {.nodes = 12'345});
  Mover mover{Player("engine")};
  mover.think(played(middle_game(), "i9"), {}, {.nodes = 12'345});
  mover.new_game(middle_game());
  const BestMove again = mover.think(middle_game(), {}, {.nodes = 12'345});
  EXPECT_EQ(once.nodes, 12'345);
  EXPECT_EQ(std::tie(once.pv, once.score, once.depth),
            std::tie(again.pv, again.score, again.depth));
}

TEST(Search, HasAMoveHoweverEarlyItIsStopped) {
  const Game threatened = played(Game("gomoku"), "h8 g8 i8 a1 j8 a3 k8");
  std::stop_source stop;
  stop.request_stop();
  for (const Budget& budget :
       {Budget{.stop = stop.get_token()}, Budget{.time = 0ms}, Budget{.threads = 3, .nodes = 1}}) {
    EXPECT_EQ(best(threatened, Player("engine"), {}, budget).move, "l8");
  }
}

TEST(Search, ThreadsShareOneNodeLimitAndSurviveACallbackThatThrows) {
  EXPECT_LE(
      best(middle_game(), Player("engine"), {}, {.threads = 4, .memory_mb = 1, .nodes = 40'000})
          .nodes,
      40'000);
  const BestOptions options{.on_depth = [](const BestMove& so_far) {
    if (so_far.depth == 5) throw InputError("enough");
  }};
  EXPECT_TRUE(
      refuses([&] { best(middle_game(), Player("engine"), options, {.threads = 3, .time = 1h}); },
              "enough"));
}

TEST(Search, SeveralLinesAreDistinctAndInOrder) {
  const BestMove found = best(middle_game(), Player("engine"), {.depth = 5, .multipv = 4});
  ASSERT_EQ(found.lines.size(), 4);
  for (std::size_t index = 1; index < 4; ++index) {
    EXPECT_GE(found.lines[index - 1].score, found.lines[index].score);
    EXPECT_NE(found.lines[index - 1].move, found.lines[index].move);
  }
}

TEST(TimePlan, NeverRunsOutAClock) {
  for (const auto increment : {0ms, 10ms, 5000ms}) {
    auto left = 1000ms;
    for (int move = 0; move < 240; ++move) {
      const auto plan = search::TimePlan::from_clock(left, increment);
      ASSERT_LE(plan.usual, plan.most);
      ASSERT_LT(plan.most, left);
      left += increment - plan.most;
    }
  }
  EXPECT_EQ(search::TimePlan::from_clock(-5ms, 0ms).most, 0ms);
}

/// One position, reached by the path of this number.
struct Arrived {
  std::uint64_t path;
  int plies_left = 120;

  static std::uint64_t key() { return 77; }
  [[nodiscard]] std::uint64_t path_key() const { return path; }
  [[nodiscard]] int plies_to_limit() const { return plies_left; }
};

TEST(EngineTable, GivesAProofOnlyToThePathsThatItHoldsOn) {
  MemoryAccount memory(1);
  search::TranspositionTable table(4096, memory);
  const auto store = [&](int cycle_start) {
    store_entry(table, Arrived{1}, 4, {9, search::win_at(54), 32, search::Bound::exact},
                cycle_start);
  };
  const auto found = [&](const Arrived& game) { return find_entry(table, game, 4).value().entry; };
  store(search::no_cycle);
  EXPECT_TRUE(found({2, 50}).is_proof());
  EXPECT_FALSE(found({2, 49}).is_proof());
  for (const int cycle_start : {-3, 3, 4}) {
    store(cycle_start);
    EXPECT_TRUE(found({1}).is_proof());
    EXPECT_FALSE(found({2}).is_proof());
    EXPECT_EQ(found({2}).is_at_least(), cycle_start == 4);
    EXPECT_EQ(found({2}).move, 9);
  }
}

TEST(EngineTable, CountsProofsFromThePosition) {
  MemoryAccount memory(1);
  search::TranspositionTable table(4096, memory);
  table.store(77, 4, {9, search::win_at(7), 32, search::Bound::lower});
  EXPECT_EQ(table.find(77, 2).value().score, search::win_at(5));
  EXPECT_FALSE(table.find(78, 2));
  table.store(77, 0, {search::no_move, -12, -3, search::Bound::exact});
  const search::Entry entry = table.find(77, 9).value();
  EXPECT_EQ(std::tuple(entry.move, entry.score, entry.depth), std::tuple(9, -12, -3));
}

}  // namespace
}  // namespace plywise::test
