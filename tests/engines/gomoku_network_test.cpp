#include <thread>

#include "games/gomoku/engine/nnue.hpp"
#include "support/gomoku.hpp"

namespace plywise::test {
namespace {

using namespace gomoku;

constexpr std::array<Variant, 7> variants{{{Rule::freestyle, 15, 15},
                                           {Rule::renju, 15, 15},
                                           {Rule::standard, 20, 20},
                                           {Rule::freestyle, 22, 22},
                                           {Rule::freestyle, 5, 22},
                                           {Rule::standard, 17, 6},
                                           {Rule::freestyle, 5, 5}}};

/// The priors of the points, and then the score.
std::vector<int> view_of(Nnue& nnue, const PatternBoard& board, const std::vector<Point>& points) {
  std::vector<int> view(points.size());
  nnue.rank(board, points, view);
  view.push_back(nnue.score(board));
  return view;
}

TEST(Nnue, CatchesUpToWhatAFreshOneSeesInAMirrorOnThePortableKernel) {
  const auto portable = network_from(nn::Weights(gomoku::shipped_weights()), nn::Kernel::portable);
  Random random(49);
  for (const Variant& variant : variants) {
    const Variant turned{variant.rule, variant.height, variant.width};
    const auto image = [&](Point point) {
      return point_at(variant.height - 1 - row_of(point), column_of(point));
    };
    std::vector<std::array<Position, 2>> games{{Position(variant), Position(turned)}};
    std::vector<Point> line;
    PatternBoard board(games.back()[0]);
    Nnue nnue(variant, usual_network());
    for (int step = 0; step < scaled(300); ++step) {
      if (games.back()[0].is_over() || (!line.empty() && random.below(3) == 0)) {
        board.undo(line.back());
        line.pop_back();
        games.pop_back();
      } else {
        const auto legal = games.back()[0].legal_moves();
        board.play(line.emplace_back(legal[random.below(legal.size())]));
        games.push_back(games.back());
        games.back()[0].play(line.back());
        games.back()[1].play(image(line.back()));
      }
      if (random.below(8) != 0) continue;
      const std::vector<Point> points = games.back()[0].legal_moves();
      std::vector<Point> images(points.size());
      std::transform(points.begin(), points.end(), images.begin(), image);
      Nnue fresh(turned, portable);
      ASSERT_EQ(view_of(nnue, board, points),
                view_of(fresh, PatternBoard(games.back()[1]), images));
    }
  }
}

TEST(Nnue, AnswersFromItsCacheAsItWouldAfresh) {
  const Position start = position_of(played(Game("renju"), "h8 h9 j10 g7"));
  const std::vector<Point> moves = start.legal_moves();
  const auto view_with = [](NetworkCache& cache, const PatternBoard& board,
                            std::span<const Point> points) {
    Nnue nnue(board.variant(), usual_network());
    nnue.use_cache(cache);
    std::vector<int> view(points.size());
    nnue.weigh(board, points, view);
    view.push_back(nnue.score(board));
    return view;
  };
  NetworkCache kept;
  kept.scores.set_room(64);
  kept.rankings.set_room(1000);
  PatternBoard board(start);
  Random random(50);
  for (int step = 0; step < 100; ++step) {
    const Point move = moves[random.below(6)];
    // The longest list is too long to keep.
    const std::size_t count = std::array{2U, 120U, 200U}[random.below(3)];
    board.play(move);
    NetworkCache empty;
    ASSERT_EQ(view_with(kept, board, std::span(moves).last(count)),
              view_with(empty, board, std::span(moves).last(count)));
    board.undo(move);
  }
}

TEST(RankingCache, NeverGivesARankingThatTwoThreadsTore) {
  RankingCache one_place;
  std::atomic<int> wrong = 0;
  const auto work = [&](std::uint64_t seed) {
    Random random(seed);
    for (int step = 0; step < 50'000; ++step) {
      const std::uint64_t position = random.below(3);
      const int chance = -8 * static_cast<int>(position);
      std::array<int, 150> chances{};
      one_place.fill(mixed(position + 1), chances, [&] { chances.fill(chance); });
      if (std::count(chances.begin(), chances.end(), chance) != std::ssize(chances)) ++wrong;
    }
  };
  std::thread other(work, 1);
  work(2);
  other.join();
  EXPECT_EQ(wrong, 0);
}

TEST(Nnue, NumbersEveryLineThatHasRoomForAFive) {
  for (const Variant& variant : variants) {
    std::vector<int> lengths(line_count(variant));
    for (const Point point : variant.points()) {
      for (const std::size_t line : lines_through(variant, point)) ++lengths.at(line);
    }
    EXPECT_LE(lengths.size(), nn::most_lines);
    EXPECT_EQ(*std::min_element(lengths.begin(), lengths.end()), 5);
    // The first row also stands for the ten points in each corner whose diagonal is too short.
    EXPECT_EQ(lengths.front(), variant.width + 40);
  }
}

TEST(Nnue, PrefersTheSideWithThreatsAndThePointThatForks) {
  const Game game = played(Game("gomoku"), "f8 a1 g8 o1 h6 a15 h7 o15");
  PatternBoard board(position_of(game));
  Nnue nnue(board.variant(), usual_network());
  EXPECT_GT(nnue.score(board), 400);
  board.pass();
  const std::vector<int> view = view_of(nnue, board, {point_at(7, 7), point_at(12, 2)});
  EXPECT_GT(view[0], view[1]);
  EXPECT_LT(view[2], -200);
}

}  // namespace
}  // namespace plywise::test
