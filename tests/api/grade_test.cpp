#include <set>

#include "core/chances.hpp"
#include "games/kinarow/state.hpp"
#include "support/reference.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

using namespace kinarow;

/// One seat's grade by walking every game, with no merging.
class PlainGrade {
 public:
  PlainGrade(const Player& player, const GradeOptions& options, Side seat)
      : own_({.rewards = options.rewards, .agent = other(seat), .opponent = player}),
        others_({.rewards = options.rewards, .agent = seat, .opponent = options.opponent}),
        seat_(seat) {}

  Chances walk(const Position& position, std::size_t plies = 0) {
    if (position.is_over()) {
      const Result result = result_for(seat_, position);
      worst = std::min(worst, result);
      if (result == Result::loss) shortest_loss = std::min(plies, shortest_loss.value_or(plies));
      return certain(result);
    }
    const bool is_own = position.to_move() == seat_;
    auto probabilities = (is_own ? own_ : others_).opponent_moves(position);
    const Key key{position.stones().mover, position.stones().enemy};
    Chances total;
    for (const Cell cell : position.legal_moves()) {
      if (is_own && probabilities[cell] == 0) continue;
      if (is_own) boards.insert(key);
      if (is_own && !has(solver_.keeping_moves(position), cell)) blunders.insert(key);
      add_share(total, probabilities[cell], walk(after(position, cell), plies + 1));
    }
    return total;
  }

  Result worst = Result::win;
  std::optional<std::size_t> shortest_loss;
  std::set<Key> boards;
  std::set<Key> blunders;

 private:
  PlainExpectation own_;
  PlainExpectation others_;
  PlainSolver solver_;
  Side seat_;
};

void check_seat(const Game& game, const Player& player, const GradeOptions& options, Side side,
                const SeatGrade& seat) {
  PlainGrade plain(player, options, side);
  EXPECT_EQ(seat.chances, plain.walk(kinarow::position_of(game)));
  EXPECT_EQ(seat.guaranteed, plain.worst);
  EXPECT_EQ(seat.boards, plain.boards.size());
  EXPECT_EQ(seat.blunders, plain.blunders.size());
  EXPECT_EQ(seat.optimal_value, expect(game, {options.rewards, side, options.opponent}).value);
  ASSERT_EQ(seat.losing_line.has_value(), plain.shortest_loss.has_value());
  if (!seat.losing_line) return;
  EXPECT_EQ(seat.losing_line->size(), plain.shortest_loss);
  Game end = game;
  for (const std::string& move : *seat.losing_line) end.play(move);
  EXPECT_EQ(end.outcome().value().winner, other(side));
}

TEST(Grade, EqualsAWalkThroughEveryGame) {
  Random random(31);
  const auto any_player = [&] {
    return Player(pick(random, {"random", "perfect", "epsilon:1/7", "minimax", "alphabeta:1"}));
  };
  for (int round = 0; round < scaled(40); ++round) {
    const Game game = random_game(random, 2 + round % 5);
    const Player player = any_player();
    const GradeOptions options{.rewards = random_rewards(random), .opponent = any_player()};
    SCOPED_TRACE(describe(game) + ", " + player.name() + " against " + options.opponent.name());
    const Grade found = grade(game, player, options);
    check_seat(game, player, options, Side::first, found.first.value());
    check_seat(game, player, options, Side::second, found.second.value());
  }
}

TEST(Grade, RanksBlundersByCostAndKeepsTheCostliest) {
  const Player player("epsilon:0.2");
  const SeatGrade all = grade(Game(), player, {.listed = 5000}).second.value();
  const SeatGrade few = grade(Game(), player, {.listed = 3}).second.value();
  ASSERT_EQ(all.costliest.size(), all.blunders);
  Rational total = 0;
  for (std::size_t index = 0; index < all.costliest.size(); ++index) {
    total += all.costliest[index].cost;
    EXPECT_LE(all.costliest[index].cost, all.costliest[index == 0 ? 0 : index - 1].cost);
  }
  EXPECT_LE(total, all.regret);
  ASSERT_EQ(few.costliest.size(), 3);
  EXPECT_EQ(few.costliest.back().cost, all.costliest[2].cost);
}

TEST(Grade, AsksAFunctionOnlyAboutTheBoardsThatItMeets) {
  std::size_t asked = 0;
  const Player lowest_cell("lowest", [&](const PolicyQuery& query) {
    asked += query.count;
    for (std::size_t index = 0; index < query.values.size(); ++index) {
      query.values[index] = -static_cast<double>(index);
    }
  });
  const Grade found = grade(Game(), lowest_cell, {.seat = Side::first});
  EXPECT_EQ(asked, found.first.value().boards);
  EXPECT_FALSE(found.blunders);
  EXPECT_EQ(found.first.value().losing_line.value().front(), "0");
}

TEST(Grade, KeepsToItsBudget) {
  const auto call = [] { grade(Game("mnk:4,4,4"), Player("random"), {}, {.memory_mb = 4}); };
  EXPECT_EQ(limit_met(call), Limit::memory);
}

}  // namespace
}  // namespace plywise::test
