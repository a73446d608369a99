// Games of a user's own rules, on random graphs, held to a plain recursion.
#include <map>

#include "plywise/rules.hpp"
#include "support/support.hpp"

namespace plywise::test {
namespace {

int payoff(std::optional<Side> winner, Side side) {
  if (!winner) return 0;
  return winner == side ? 1 : -1;
}

/// A state is a node, and a move is the node that it leads to.
struct GraphRules {
  using State = int;
  using Move = int;
  struct Node {
    Side mover;
    std::vector<int> next{};
    std::optional<Side> winner{};
  };

  static int start() { return 0; }
  [[nodiscard]] Side to_move(int state) const { return ask(state, "to_move").mover; }
  [[nodiscard]] std::vector<int> moves(int state) const { return ask(state, "moves").next; }
  [[nodiscard]] std::optional<Side> winner(int state) const { return ask(state, "winner").winner; }
  [[nodiscard]] int play(int state, int move) const {
    ++(*asked)[{state, std::to_string(move)}];
    return move;
  }
  static double evaluate(int state) { return state % 7 / 7.0 - 0.5; }

  [[nodiscard]] const Node& at(int state) const {
    return nodes.at(static_cast<std::size_t>(state));
  }
  [[nodiscard]] const Node& ask(int state, const char* question) const {
    ++(*asked)[{state, question}];
    return at(state);
  }

  using Tally = std::map<std::pair<int, std::string>, int>;
  std::vector<Node> nodes{};
  std::shared_ptr<Tally> asked = std::make_shared<Tally>();
};

/// Either side may move at any node, so one often moves twice running.
GraphRules random_graph(Random& random, std::size_t size, bool has_cycles) {
  GraphRules rules;
  for (std::size_t index = 0; index < size; ++index) {
    auto& node =
        rules.nodes.emplace_back(GraphRules::Node{pick(random, {Side::first, Side::second})});
    node.winner = pick<std::optional<Side>>(random, {Side::first, Side::second, std::nullopt});
    if (index + 1 == size || (index > 0 && random.below(4) == 0)) continue;
    for (auto count = 1 + random.below(3); count > 0; --count) {
      const auto next = static_cast<int>(
          has_cycles && random.below(4) == 0
              ? random.below(size)
              : index + 1 + random.below(std::min<std::size_t>(size - index - 1, 6)));
      if (std::ranges::count(node.next, next) == 0) node.next.push_back(next);
    }
  }
  return rules;
}

/// For the first side: 1000 less the plies to a win. Value iteration, so it holds with cycles too.
std::vector<int> iterated_values(const GraphRules& rules) {
  std::vector<int> values(rules.nodes.size());
  for (std::size_t round = 0; round <= values.size(); ++round) {
    const std::vector<int> before = values;
    for (std::size_t index = 0; index < values.size(); ++index) {
      const auto& node = rules.nodes[index];
      std::vector<int> options;
      for (const int next : node.next) {
        const int value = before[static_cast<std::size_t>(next)];
        options.push_back(value - std::clamp(value, -1, 1));
      }
      if (options.empty()) {
        values[index] = 1000 * payoff(node.winner, Side::first);
      } else {
        values[index] =
            node.mover == Side::first ? std::ranges::max(options) : std::ranges::min(options);
      }
    }
  }
  return values;
}

std::pair<Result, std::optional<int>> verdict_for(Side side, int value, int more_plies = 0) {
  if (value == 0) return {Result::draw, std::nullopt};
  return {(value > 0) == (side == Side::first) ? Result::win : Result::loss,
          1000 - std::abs(value) + more_plies};
}

/// For rewards 1, 0 and -1, against random play. The agent plays best, or else its first move.
Rational against_random(const GraphRules& rules, int state, Side agent, bool plays_best) {
  const auto& node = rules.at(state);
  if (node.next.empty()) return payoff(node.winner, agent);
  Rational sum = 0;
  std::vector<Rational> values;
  for (const int next : node.next)
    sum += values.emplace_back(against_random(rules, next, agent, plays_best));
  if (node.mover != agent) return sum / values.size();
  return plays_best ? std::ranges::max(values) : values.front();
}

/// Those of exactly `depth` moves; or, without it, the complete games.
std::uint64_t sequences(const GraphRules& rules, int state, std::optional<int> depth) {
  if (depth ? depth == 0 : rules.at(state).next.empty()) return 1;
  std::uint64_t sum = 0;
  for (const int next : rules.at(state).next)
    sum += sequences(rules, next, depth ? std::optional(*depth - 1) : depth);
  return sum;
}

TEST(OwnGames, AreSolvedWithDoubleMovesAndCycles) {
  Random random(1);
  for (int round = 0; round < scaled(300); ++round) {
    const GraphRules rules = random_graph(random, 2 + random.below(60), round % 2 == 0);
    const std::vector<int> values = iterated_values(rules);
    // One game throughout, so that each answer starts from the bounds of those before.
    for (Game game = game_of(rules); !game.outcome() && game.moves().size() < 6;) {
      const Solution solution = solve(game);
      const auto value_of = [&](const std::string& state) { return values[std::stoul(state)]; };
      ASSERT_EQ(std::pair(solution.result, solution.plies),
                verdict_for(game.to_move(), value_of(game.position())))
          << round;
      for (const SolvedMove& move : solution.moves) {
        ASSERT_EQ(std::pair(move.result, move.plies),
                  verdict_for(game.to_move(), value_of(move.move), 1))
            << round;
      }
      game.play(solution.moves[random.below(solution.moves.size())].move);
    }
  }
}

TEST(OwnGames, SumsAgreeWithPlainRecursion) {
  Random random(2);
  for (int round = 0; round < scaled(100); ++round) {
    const GraphRules rules = random_graph(random, 2 + random.below(24), false);
    const Game game = game_of(rules);
    const Player first_move =
        player_of<GraphRules>("first", [&](int state) { return rules.at(state).next.front(); });
    const Grade graded = grade(game, first_move);
    for (const Side side : {Side::first, Side::second}) {
      const Rational optimum = against_random(rules, 0, side, true);
      ASSERT_EQ(expect(game, {.agent = side}).value, optimum) << round;
      const SeatGrade& seat = (side == Side::first ? graded.first : graded.second).value();
      ASSERT_EQ(seat.value, against_random(rules, 0, side, false)) << round;
      ASSERT_EQ(seat.optimal_value, optimum) << round;
      if (!seat.losing_line) continue;
      Game end = game;
      for (const std::string& move : *seat.losing_line) end.play(move);
      ASSERT_EQ(end.outcome().value().winner, other(side)) << round;
    }
    ASSERT_EQ(count(game).games, sequences(rules, 0, std::nullopt)) << round;
    ASSERT_EQ(perft(game, 3), sequences(rules, 0, 3)) << round;
    const Grade perfect = grade(game, Player("perfect"), {.all_boards = true});
    ASSERT_EQ(perfect.blunders, 0) << round;
    for (const auto& [question, times] : *rules.asked) ASSERT_EQ(times, 1) << question.second;
  }
}

TEST(OwnGames, EverySearchKeepsTheResult) {
  Random random(3);
  for (int round = 0; round < scaled(100); ++round) {
    const bool has_cycles = round % 4 == 0;
    const GraphRules rules = random_graph(random, 2 + random.below(20), has_cycles);
    const Game game = game_of(rules);
    const Solution solution = solve(game);
    const int sign = solution.result == Result::win ? 1 : -1;
    const auto mate = solution.plies ? std::optional(sign * *solution.plies) : std::nullopt;
    for (const std::string name :
         {"solver", "minimax", "alphabeta", "maxmin", "perfect", "engine"}) {
      if (has_cycles && (name == "minimax" || name == "alphabeta" || name == "maxmin")) continue;
      const auto depth = name == "engine" ? std::optional(30) : std::nullopt;
      const BestMove found = best(game, Player(name), {.depth = depth}, {.memory_mb = 4});
      ASSERT_EQ(std::ranges::count(solution.best, found.move), 1) << name << ' ' << round;
      if (name == "maxmin" || name == "perfect") continue;
      // The engine finds a win, but not always the fastest.
      ASSERT_EQ(found.mate.has_value(), mate.has_value()) << name << ' ' << round;
      if (name != "engine") {
        ASSERT_EQ(found.mate, mate) << name << ' ' << round;
      }
      if (!mate) continue;
      const Game end = detail::played(game, found.pv);
      ASSERT_EQ(std::ssize(found.pv) * sign, found.mate) << name << ' ' << round;
      ASSERT_EQ(end.outcome().value().winner == game.to_move(), sign > 0) << name << ' ' << round;
    }
  }
}

TEST(OwnGames, PerfectPlayersGetTheResultInAMatch) {
  Random random(4);
  for (int round = 0; round < scaled(100); ++round) {
    const Game game = game_of(random_graph(random, 2 + random.below(20), true));
    const Result result = solve(game).result;
    const MatchResult played = match(game, Player("perfect"), Player("solver"),
                                     {.games = 2, .swap_sides = false, .seed = 1});
    ASSERT_EQ(played.wins > 0, result == Result::win) << round;
    ASSERT_EQ(played.draws > 0, result == Result::draw) << round;
    ASSERT_EQ(played.losses > 0, result == Result::loss) << round;
  }
}

TEST(OwnGames, SumsRefuseACycle) {
  const Game game = game_of(
      GraphRules{{{Side::first, {1, 2}}, {Side::second, {0}}, {Side::second, {}, Side::second}}});
  EXPECT_EQ(solve(game).result, Result::draw);
  EXPECT_TRUE(refuses([&] { expect(game); }, "can repeat a position"));
  EXPECT_TRUE(refuses([&] { count(game); }, "can repeat a position"));
  EXPECT_TRUE(refuses([&] { grade(game, Player()); }, "can repeat a position"));
  EXPECT_TRUE(refuses([&] { best(game, Player("minimax")); }, "plies"));
  EXPECT_EQ(perft(game, 51), 2);
}

TEST(OwnGames, ALongGameNeedsNoStack) {
  constexpr int length = 200'000;
  GraphRules rules;
  for (int node = 0; node < length; ++node)
    rules.nodes.push_back({node % 3 == 0 ? Side::first : Side::second, {node + 1}});
  rules.nodes.push_back({Side::first, {}, Side::first});
  const Game game = game_of(rules);
  EXPECT_EQ(solve(game).plies, length);
  EXPECT_EQ(expect(game).value, 1);
  EXPECT_EQ(limit_met([&] { solve(game_of(rules), {.memory_mb = 1}); }), Limit::memory);
  EXPECT_EQ(limit_met([&] { solve(game_of(rules), {.nodes = 100}); }), Limit::nodes);
}

TEST(OwnGames, WhatTheRulesThrowReachesTheCaller) {
  const Game game = game_of(GraphRules{{{Side::first, {7}}}});
  for (int time = 0; time < 2; ++time) {
    EXPECT_THROW(solve(game), std::out_of_range);
    EXPECT_THROW(match(game, Player("engine"), Player("engine")), std::out_of_range);
  }
  EXPECT_TRUE(refuses([&] { prove(game); }, "not game"));
  EXPECT_TRUE(refuses([&] { state_of<GraphRules>(Game()); }, "not a game of these rules"));
}

TEST(Conformance, TheBuiltInGamesPass) {
  for (const char* name : {"tictactoe", "mnk:5,4,3", "connect4", "connect4:12,9", "gomoku:7",
                           "standard:8", "renju", "xiangqi"})
    EXPECT_NO_THROW(check_rules(Game(name), {.games = scaled(2), .plies = 100})) << name;
}

TEST(Conformance, NamesTheBrokenRule) {
  Random random(5);
  EXPECT_NO_THROW(check_rules(game_of(random_graph(random, 30, true))));
  const Game twice = game_of(GraphRules{{{Side::first, {1, 1}}, {Side::second}}});
  EXPECT_TRUE(refuses([&] { check_rules(twice); }, "each move has a name of its own"));
}

}  // namespace
}  // namespace plywise::test
