#include "fuzz/targets.hpp"

#include "core/text.hpp"
#include "support/support.hpp"

namespace plywise::fuzz {
namespace {

TEST(FuzzTargets, TakeTheirSeeds) {
  for (const Target& target : targets()) {
    for (const std::string& seed : target.seeds())
      EXPECT_TRUE(target.run(seed)) << target.name << ": " << quote(seed);
  }
}

TEST(FuzzTargets, AGameComesBackWhateverItsTagsAndCommentsHold) {
  const auto run = std::ranges::find(targets(), "records", &Target::name)->run;
  for (const char* game :
       {R"("game": "gomoku", "moves": ["h8"])", R"("game": "xiangqi", "moves": ["h2e2"])"}) {
    for (const char* notes :
         {R"("comment": "\u0000", "tags": {"event": "\u0000", "first": "\u0000"})",
          R"("tags": {"B": "aa", "SZ": "9", "FEN": "x", "Game": "tictactoe"})",
          R"("tags": {"first": "1,2", "second": "3\u00a04", "event": "“a”] b"})"})
      EXPECT_TRUE(run(std::string("{") + game + ", " + notes + "}")) << notes;
  }
}

TEST(FuzzTargets, SurviveTheirSeedsCutShortOrChanged) {
  Random random(91);
  for (const Target& target : targets()) {
    for (const std::string& seed : target.seeds()) {
      for (int round = 0; round < test::scaled(6); ++round) {
        std::string changed = seed;
        changed[random.below(seed.size())] = seed[random.below(seed.size())];
        if (round % 2 == 1) changed.resize(random.below(seed.size()));
        EXPECT_NO_THROW(target.run(changed)) << target.name << ": " << quote(changed);
      }
    }
  }
}

}  // namespace
}  // namespace plywise::fuzz
