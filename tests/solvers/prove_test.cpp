#include <map>

#include "games/kinarow/solver/proof/prover.hpp"
#include "games/kinarow/solver/proof_game.hpp"
#include "games/kinarow/state.hpp"
#include "support/proofs.hpp"
#include "support/reference.hpp"

namespace plywise::test {
namespace {

using namespace kinarow;

/// Every move is tried, on boards where a side may have any number of stones.
class PlainContest {
 public:
  explicit PlainContest(const Geometry& geometry) : geometry_(geometry) {}

  bool attacker_wins(Stones usable, Contest contest) {
    const Mask open = usable.mover & usable.enemy;
    const Mask attacker = contest.attacker_moves ? usable.mover : usable.enemy;
    const Mask defender = contest.attacker_moves ? usable.enemy : usable.mover;
    const bool attacker_has_line = has_line(attacker & ~open);
    const bool defender_has_line = !contest.blocking_only && has_line(defender & ~open);
    EXPECT_FALSE(attacker_has_line && defender_has_line);
    if (attacker_has_line || defender_has_line || open == 0) return attacker_has_line;
    const auto [known, is_new] = memo_.try_emplace(
        {usable.mover, usable.enemy, contest.attacker_moves, contest.blocking_only});
    if (!is_new) return known->second;
    for (const Cell cell : Cells(open)) {
      known->second = attacker_wins({usable.enemy & ~bit(cell), usable.mover}, contest.next());
      if (known->second == contest.attacker_moves) break;
    }
    return known->second;
  }

 private:
  [[nodiscard]] bool has_line(Mask stones) const {
    return std::ranges::any_of(geometry_.lines(), [=](Mask line) { return (line & ~stones) == 0; });
  }

  const Geometry& geometry_;
  std::map<std::tuple<Mask, Mask, bool, bool>, bool> memo_;
};

struct Bench {
  explicit Bench(const Geometry& geometry) : prover(geometry, table) {}

  MemoryAccount memory{64};
  Meter meter{{}, memory};
  Worker worker{meter};
  exact::ProofTable table{std::size_t{1} << 24U, memory};
  Prover prover;
};

Game small_game(Random& random, int trial) {
  return trial % 2 == 0 ? random_game(random, 1 + trial % 9) : lively_game(random, 4 + trial % 7);
}

Stones usable_in(const Position& position) {
  return {position.stones().mover | position.empty(), position.stones().enemy | position.empty()};
}

Contest any_contest(Random& random) {
  return {random.below(2) == 0, random.below(2) == 0};
}

Result result_of(int score) {
  if (score == 0) return Result::draw;
  return score > 0 ? Result::win : Result::loss;
}

TEST(Prove, EqualsPlainMinimaxAndItsCertificateIsValid) {
  Random random(70);
  for (int trial = 0; trial < scaled(400); ++trial) {
    const Game game = small_game(random, trial);
    SCOPED_TRACE(describe(game));
    const Position& position = kinarow::position_of(game);
    PlainSolver plain;
    const Proof proof = prove(game, {.certificate = true}, {.threads = 1});
    ASSERT_EQ(proof.result, result_of(plain.score(position)));
    ASSERT_EQ(proof.move.has_value(), proof.result != Result::loss);
    if (proof.move) {
      EXPECT_TRUE(has(plain.keeping_moves(position), std::stoul(*proof.move)));
    }
    EXPECT_EQ(verify(proof.certificate).result, proof.result);
  }
}

// With little memory the table forgets, and the certificate has to search again.
TEST(Prove, AgreesWithTheSolverOnLargerBoardsWhateverTheThreadsAndMemory) {
  Random random(71);
  for (int trial = 0; trial < scaled(40); ++trial) {
    const Game game = lively_game(random, 16 + trial % 7);
    SCOPED_TRACE(describe(game));
    const Position& position = kinarow::position_of(game);
    Bench bench(position.geometry());
    const KeyMaker keys(position.geometry(), position.geometry().symmetries());
    exact::Solver solver(ProofGame(position.geometry(), keys), bench.memory);
    const Budget budget{.threads = 1 + trial % 3, .memory_mb = trial % 2 == 0 ? 1U : 64U};
    const Proof proof = prove(game, {.certificate = true}, budget);
    EXPECT_EQ(proof.result, solver.result(position.stones(), bench.worker));
    EXPECT_EQ(verify(proof.certificate).result, proof.result);
  }
}

TEST(Prove, AResultStandsWhenTheLoserIsGivenEveryCellOutsideTheZone) {
  Random random(72);
  int narrow_zones = 0;
  for (int trial = 0; trial < scaled(600); ++trial) {
    const Game game = small_game(random, trial);
    SCOPED_TRACE(describe(game));
    const Position& position = kinarow::position_of(game);
    Bench bench(position.geometry());
    PlainContest plain(position.geometry());
    Question question{usable_in(position), any_contest(random)};
    const ZoneNode node = bench.prover.node(question);
    const exact::Finding found = bench.prover.search(node, bench.worker);
    const bool attacker_wins = found.succeeds() == question.contest.attacker_moves;
    ASSERT_EQ(plain.attacker_wins(question.usable, question.contest), attacker_wins);

    const Mask zone = bench.prover.mirrors().original(found.reason, node.symmetry());
    const Mask given = position.empty() & ~zone;
    (found.succeeds() ? question.usable.mover : question.usable.enemy) &= ~given;
    ASSERT_EQ(plain.attacker_wins(question.usable, question.contest), attacker_wins);
    narrow_zones += zone != 0 && (node.residue().open & given) != 0 ? 1 : 0;
  }
  EXPECT_GT(narrow_zones, 100);
}

TEST(Prove, DroppingLinesDeadCellsAndTwinsKeepsTheResult) {
  Random random(73);
  std::size_t twins = 0;
  for (int trial = 0; trial < scaled(400); ++trial) {
    const Game game = small_game(random, trial);
    SCOPED_TRACE(describe(game));
    const Position& position = kinarow::position_of(game);
    PlainContest plain(position.geometry());
    const Contest contest = any_contest(random);
    const Stones usable = usable_in(position);
    const Residue before(position.geometry(), usable, contest);
    for (const Cell cell : Cells(before.open & ~position.winning_cells(position.to_move()))) {
      Pairing pairs;
      const Residue after(before, cell, pairs);
      twins += pairs.size();
      ASSERT_EQ(plain.attacker_wins(after.usable(), contest.next()),
                plain.attacker_wins({usable.enemy & ~bit(cell), usable.mover}, contest.next()));
    }
  }
  EXPECT_GT(twins, 30);
}

TEST(Prove, APairingHasDisjointPairsAndOneInEachLine) {
  Random random(74);
  int found = 0;
  for (int trial = 0; trial < scaled(200); ++trial) {
    const Game game = lively_game(random, 8 + trial % 14);
    const Position& position = kinarow::position_of(game);
    const Residue residue(position.geometry(), usable_in(position), {true, true});
    Pairing pairs;
    if (!find_pairing(residue.mover, residue.open, 4, pairs)) continue;
    found += pairs.size() > 2 ? 1 : 0;
    Mask free = position.empty();
    for (const Mask pair : pairs) {
      ASSERT_EQ(size_of(pair & free), 2);
      free &= ~pair;
    }
    for (const Mask line : position.geometry().lines()) {
      const auto is_inside = [=](Mask pair) { return (pair & ~line) == 0; };
      EXPECT_TRUE((line & position.stones().enemy) != 0 || std::ranges::any_of(pairs, is_inside));
    }
  }
  EXPECT_GT(found, 10);
}

TEST(Prove, ReachesThePublishedResults) {
  for (const auto& [board, result] : {std::pair{"mnk:4,3,3", Result::win},
                                      {"mnk:5,5,4", Result::draw},
                                      {"mnk:6,5,4", Result::win},
                                      {"mnk:6,6,5", Result::draw},
                                      {"mnk:7,7,5", Result::draw}}) {
    EXPECT_EQ(verify(prove(Game(board), {.certificate = true}).certificate).result, result);
  }
}

TEST(Prove, AFinishedGameHasItsResult) {
  for (const auto& [moves, result] :
       {std::pair{"0 3 1 4 2", Result::loss}, {"0 4 1 2 6 3 5 7 8", Result::draw}}) {
    const Proof proof = prove(played(Game(), moves), {.certificate = true});
    EXPECT_EQ(proof.result, result);
    EXPECT_EQ(verify(proof.certificate).result, result);
  }
}

}  // namespace
}  // namespace plywise::test
