// The proofs of the guided search, whose steps are shared, mirrored and full of unsaid replies.
#include "certificate/follower.hpp"
#include "certificate/steps.hpp"
#include "core/call.hpp"
#include "games/gomoku/solver/guided_search.hpp"
#include "games/gomoku/solver/prover.hpp"
#include "support/gomoku.hpp"
#include "support/proofs.hpp"

namespace plywise::test {
namespace {

using certificate::Certificate;

std::optional<Certificate> guided_proof(const Game& game, std::uint64_t nodes) {
  Call call({.threads = 1});
  Worker worker(call.meter);
  const gomoku::Position position = position_of(game);
  exact::ProofTable table(std::size_t{1} << 20U, call.memory);
  gomoku::StepStore store(position.variant(), call.memory);
  exact::BusyNodes busy;
  const auto reply =
      gomoku::GuidedSearch(table, store, busy, std::size_t{1} << 20U, worker).run(position, nodes);
  if (!reply) return std::nullopt;
  const bool wins = reply->move != gomoku::pass_move;
  Certificate proof{
      {game.name(), game.position(), game.to_move(), wins ? Result::win : Result::loss}, 0, {}};
  MemoryCharge charge(call.memory);
  gomoku::Prover(table, store, 0)
      .write(position.variant(), {wins ? std::optional(reply->move) : std::nullopt, reply->step},
             proof, call.memory, charge);
  return proof;
}

/// Plays a certificate under the game's own rules, against defences that `choose` picks.
class Trial {
 public:
  using Choose = std::function<std::vector<gomoku::Point>(const gomoku::Position&)>;

  Trial(const Certificate& proof, const Game& game)
      : winner_(proof.claim.backs(Side::first) ? Side::first : Side::second),
        start_(certificate::follow_fives(proof, winner_, charge_)),
        position_(position_of(game)) {}

  bool is_won(const Choose& choose) { return is_won(*start_, std::nullopt, choose); }

 private:
  bool is_won(const certificate::Follower& before, std::optional<int> their_move,
              const Choose& choose) {
    if (position_.is_over()) return position_.winner() == winner_;
    const int width = position_.variant().width;
    if (position_.to_move() != winner_) {
      return std::ranges::all_of(choose(position_), [&](gomoku::Point point) {
        return after(point, before, gomoku::row_of(point) * width + gomoku::column_of(point),
                     choose);
      });
    }
    const std::unique_ptr<certificate::Follower> follower = before.clone();
    const std::optional<int> reply = follower->reply(their_move);
    return reply &&
           after(gomoku::point_at(*reply % width, *reply / width), *follower, std::nullopt, choose);
  }

  bool after(gomoku::Point point, const certificate::Follower& follower,
             std::optional<int> their_move, const Choose& choose) {
    if (position_.grid()[point] != gomoku::Stone::none) return false;
    position_.play(point);
    const bool wins = is_won(follower, their_move, choose);
    position_.undo(point);
    return wins;
  }

  MemoryAccount memory_{2048};
  MemoryCharge charge_{memory_};
  Side winner_;
  std::unique_ptr<certificate::Follower> start_;
  gomoku::Position position_;
};

/// It makes and blocks fives and mostly stops threes, and else builds rows of its own: the extra
/// stones that a zone must allow for.
Trial::Choose schemer(Random& random) {
  return [&random](const gomoku::Position& position) {
    using gomoku::Threat;
    const gomoku::PatternBoard board(position);
    const bool minds_threes = random.below(8) != 0;
    const bool builds = random.below(4) != 0;
    const auto appeal = [&](gomoku::Point point) {
      const Threat own = board.threat(board.mover(), point);
      const Threat other = board.threat(board.enemy(), point);
      if (own == Threat::five || other == Threat::five) return own == Threat::five ? 2000 : 1000;
      int stones = 0;
      for (const int step : gomoku::steps)
        stones += gomoku::Run(position.grid(), point, step, gomoku::stone_of(board.mover())).length;
      return (minds_threes && other >= Threat::four_three ? 60 : 0) +
             (own >= Threat::four ? 30 : 0) + (builds ? 15 * stones : 0) +
             static_cast<int>(random.below(40));
    };
    std::pair best(-1, gomoku::Point{});
    for (const gomoku::Point point : position.legal_moves())
      best = std::max(best, {appeal(point), point});
    return std::vector{best.second};
  };
}

TEST(GuidedProof, IsAcceptedAndHoldsAgainstSchemes) {
  Random random(90);
  int long_proofs = 0;
  for (int trial = 0; trial < scaled(72); ++trial) {
    const Game game = crowded_game(random, any_gomoku(random), 5 + trial % 12, 5 + trial % 3);
    SCOPED_TRACE(describe(game));
    const auto proof = guided_proof(game, 8000);
    if (!proof) continue;
    ASSERT_EQ(verify(pack(*proof)).flaw, "");
    long_proofs += proof->records > 10 ? 1 : 0;
    Trial games(*proof, game);
    for (int round = 0; round < 10; ++round) ASSERT_TRUE(games.is_won(schemer(random)));
  }
  EXPECT_GT(long_proofs, 2);
}

TEST(GuidedProof, HoldsAgainstEveryDefenceOnACrowdedBoard) {
  Random random(91);
  int proofs = 0;
  for (int trial = 0; trial < scaled(30); ++trial) {
    const Game game = crowded_game(random, pick(random, {"gomoku:7", "standard:7"}), 30, 7);
    SCOPED_TRACE(describe(game));
    const auto proof = guided_proof(game, 2000);
    if (!proof) continue;
    ++proofs;
    ASSERT_EQ(verify(pack(*proof)).flaw, "");
    EXPECT_TRUE(Trial(*proof, game).is_won(&gomoku::Position::legal_moves));
  }
  EXPECT_GT(proofs, 5);
}

TEST(GuidedProof, GivesUpOnABoardThatFillsUp) {
  Random random(94);
  for (int trial = 0; trial < scaled(40); ++trial) {
    const Game game = crowded_game(random, "gomoku:5", 19 + trial % 5, 5);
    SCOPED_TRACE(describe(game));
    gomoku::Position position = position_of(game);
    const int plies = position.empty_points();
    const bool is_decided = wins_within(position, plies) || loses_within(position, plies);
    EXPECT_TRUE(is_decided || !guided_proof(game, 2000));
  }
}

TEST(GuidedProof, ASymmetricBoardIsProvedOnceAndPlayedEveryWayRound) {
  const Game start("gomoku",
                   {played(Game("gomoku"), "g8 a1 i8 o1 h7 a15 h9 o15").position(), Side::second});
  const Certificate proof = guided_proof(start, 1'000'000).value();
  ASSERT_EQ(verify(pack(proof)).flaw, "");
  MemoryAccount memory(64);
  MemoryCharge charge(memory);
  EXPECT_TRUE(certificate::Steps(proof, charge).steps.back().mirrors);
  Random random(92);
  Trial games(proof, start);
  const int empty = position_of(start).empty_points();
  EXPECT_TRUE(games.is_won([&](const gomoku::Position& position) {
    return position.empty_points() == empty ? position.legal_moves() : schemer(random)(position);
  }));
}

TEST(ShippedProof, BlackWinsEveryGameOfGomoku) {
  if (scaled(1) == 1) GTEST_SKIP() << "slow; run ./test.sh --slow";
  const std::string bytes = read_certificate(PLYWISE_PROOFS "/gomoku.proof");
  Verification verification = verify(bytes);
  hold_to(verification, Game("gomoku"));
  ASSERT_EQ(verification.result, Result::win);
  Random random(93);
  Trial games(unpacked(bytes), Game("gomoku"));
  // Every first and second move of White's.
  EXPECT_TRUE(games.is_won([&](const gomoku::Position& position) {
    return position.empty_points() > 220 ? position.legal_moves() : schemer(random)(position);
  }));
}

}  // namespace
}  // namespace plywise::test
