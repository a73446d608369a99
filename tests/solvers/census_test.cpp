#include <algorithm>
#include <map>
#include <set>

#include "games/kinarow/state.hpp"
#include "support/reference.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

using namespace kinarow;

/// Visits every position, keeping the number of ways to reach it.
std::vector<Tally> enumerate(const Position& root) {
  std::vector<Tally> tallies;
  std::map<Key, Integer> layer{{{root.stones().mover, root.stones().enemy}, 1}};
  while (!layer.empty()) {
    Tally& tally = tallies.emplace_back();
    std::map<Key, Integer> next;
    std::set<Key> classes;
    for (const auto& [key, ways] : layer) {
      const Position position(root.geometry(), {key.first, key.second}, Side::first);
      Key least = key;
      for (const Permutation& symmetry : root.geometry().symmetries()) {
        least = std::min(least, {permuted(key.first, symmetry), permuted(key.second, symmetry)});
      }
      classes.insert(least);
      if (position.is_over()) tally.games += ways;
      for (const Cell cell : position.legal_moves())
        next[{key.second, key.first | bit(cell)}] += ways;
    }
    tally.positions = layer.size();
    tally.canonical = classes.size();
    layer = std::move(next);
  }
  return tallies;
}

void check_counts(const Game& game, std::optional<int> depth) {
  SCOPED_TRACE(describe(game));
  auto plain = enumerate(kinarow::position_of(game));
  if (depth) plain.resize(std::min(plain.size(), static_cast<std::size_t>(*depth) + 1));
  const Counts counts = count(game, {.depth = depth});
  ASSERT_EQ(counts.by_ply.size(), plain.size());
  for (std::size_t ply = 0; ply < plain.size(); ++ply) {
    EXPECT_EQ(counts.by_ply[ply].positions, plain[ply].positions) << ply;
    EXPECT_EQ(counts.by_ply[ply].canonical, plain[ply].canonical) << ply;
    EXPECT_EQ(counts.by_ply[ply].games, plain[ply].games) << ply;
  }
}

TEST(Count, EqualsEnumerationFromRandomPositions) {
  Random random(11);
  for (int trial = 0; trial < scaled(120); ++trial) {
    check_counts(random_game(random, 1 + trial % 8),
                 trial % 5 == 0 ? std::optional(trial % 4) : std::nullopt);
  }
  // With few stones, a position's mirror images lead to many of the same boards.
  for (const char* moves : {"", "0", "1", "4", "0 8", "1 3", "0 4 8", "0 3 1 4 2"}) {
    check_counts(played(Game(), moves), std::nullopt);
  }
  for (const char* name :
       {"mnk:1,1,1", "mnk:2,2,2", "mnk:7,1,3", "mnk:2,5,3", "mnk:3,3,2", "mnk:3,3,1"}) {
    check_counts(Game(name), std::nullopt);
  }
}

TEST(Count, GivesThePublishedTotals) {
  const Counts three = count(Game(), {.solved = true});
  EXPECT_EQ(three.positions, 5478);
  EXPECT_EQ(three.canonical, 765);
  EXPECT_EQ(three.games, 255168);
  EXPECT_EQ(three.by_ply.at(4).first_wins, 85);
  EXPECT_EQ(three.by_ply.at(5).second_wins, 72);
  const Counts four = count(Game("mnk:4,4,4"));
  EXPECT_EQ(four.positions, 9722011);
  EXPECT_EQ(four.canonical, 1217977);
  EXPECT_EQ(four.games, Integer("15038733958272"));
  EXPECT_EQ(count(Game("mnk:5,5,5")).games, Integer("12123953291699459229254400"));
}

}  // namespace
}  // namespace plywise::test
