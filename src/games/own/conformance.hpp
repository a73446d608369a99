// The checks that need a user's rules themselves, which a Game would ask only once.
#pragma once

#include <unordered_map>

#include "exact/game_graph.hpp"

namespace plywise::own {

template <class Rules>
class RulesCheck {
 public:
  using State = typename Rules::State;

  RulesCheck(const Rules& rules, const CheckOptions& options, Worker& worker)
      : rules_(rules), options_(options), worker_(worker), random_(options.seed) {}

  void run(const State& from) {
    const State start = rules_.start();
    require(are_equal(start, rules_.start()), "start gives equal states each time", start);
    for (int round = 0; round < options_.games; ++round) {
      std::optional<State> state = from;
      for (int ply = 0; state && ply <= options_.plies; ++ply) state = checked_step(*state);
    }
  }

 private:
  using Access = exact::RulesAccess<Rules>;

  /// All that the rules say of a state.
  struct Answers {
    std::vector<std::string> moves{};
    std::vector<State> next{};
    std::optional<Side> to_move{};
    std::optional<Side> winner{};
  };

  std::optional<State> checked_step(const State& state) {
    worker_.visit();
    const std::size_t hash = Access::hash(rules_, state);
    const std::string text = Access::describe(rules_, state);
    Answers answers = ask(state);
    if (Access::hash(rules_, state) != hash || Access::describe(rules_, state) != text)
      throw BrokenRule("a state is never changed", "play or moves changed " + text + " in place");
    compare(ask(state), answers, state, "the rules answer alike each time that they are asked");

    const auto [first, last] = seen_.equal_range(hash);
    const auto same = std::find_if(
        first, last, [&](const auto& old) { return are_equal(old.second.first, state); });
    if (same != last)
      compare(same->second.second, answers, state, "equal states have the same future");
    std::optional<State> next;
    if (!answers.next.empty()) next = answers.next[random_.below(answers.next.size())];
    if (same == last) seen_.emplace(hash, std::pair(state, std::move(answers)));
    return next;
  }

  [[nodiscard]] Answers ask(const State& state) const {
    Answers answers;
    std::vector<typename Rules::Move> moves;
    for (auto&& move : rules_.moves(state)) moves.push_back(move);
    if (moves.empty()) return {.winner = rules_.winner(state)};
    answers.to_move = rules_.to_move(state);
    require(std::abs(Access::evaluate(rules_, state)) <= 1, "evaluate gives a number from -1 to 1",
            state);
    for (const auto& move : moves) {
      answers.moves.push_back(Access::move_name(rules_, move));
      answers.next.push_back(rules_.play(state, move));
    }
    return answers;
  }

  void compare(const Answers& a, const Answers& b, const State& state, const char* rule) const {
    require(a.moves == b.moves, rule, state, "moves gave different moves");
    require(a.to_move == b.to_move, rule, state, "to_move gave different sides");
    require(a.winner == b.winner, rule, state, "winner gave different sides");
    for (std::size_t index = 0; index < a.next.size(); ++index) {
      require(are_equal(a.next[index], b.next[index]), rule, state,
              "play gave unequal states after " + a.moves[index]);
      require(Access::hash(rules_, a.next[index]) == Access::hash(rules_, b.next[index]),
              "equal states have equal hashes", a.next[index]);
    }
  }

  [[nodiscard]] bool are_equal(const State& a, const State& b) const {
    return Access::are_equal(rules_, a, b);
  }

  void require(bool holds, const char* rule, const State& state,
               const std::string& what = "it fails") const {
    if (!holds) throw BrokenRule(rule, what + " in the state " + Access::describe(rules_, state));
  }

  const Rules& rules_;
  const CheckOptions& options_;
  Worker& worker_;
  Random random_;
  std::unordered_multimap<std::size_t, std::pair<State, Answers>> seen_;
};

}  // namespace plywise::own
