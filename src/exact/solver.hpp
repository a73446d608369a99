// Win, draw or loss, and in how many plies, from one question asked again and again:
// can the side that makes ply N win by then?
#pragma once

#include <algorithm>
#include <concepts>
#include <optional>

#include "core/meter.hpp"
#include "exact/busy_nodes.hpp"
#include "exact/memo.hpp"
#include "exact/verdict.hpp"
#include "plywise/types.hpp"

namespace plywise::exact {

/// A game without cycles, as the solver needs it.
///
/// examine() looks at an unfinished state with `plies` to go. The *attacker* is the side that makes
/// the last of them: the side to move when `plies` is odd. The node says whether the attacker is
/// already known to win in time or to fail. If not, it has a key that only nodes with the same
/// answer share, and the moves that need trying, best first. None of those ends the game.
template <class Game>
concept Solvable = requires(const Game& game, const typename Game::State& state, int plies) {
  { game.key_words() } -> std::same_as<std::size_t>;
  { game.plies_left(state) } -> std::same_as<int>;
  { game.examine(state, plies).attacker_wins() } -> std::same_as<std::optional<bool>>;
  { game.examine(state, plies).key() } -> std::same_as<Key>;
  {
    state.after(*game.examine(state, plies).moves().begin())
    } -> std::same_as<typename Game::State>;
};

/// Safe to share between threads. States must be unfinished.
template <Solvable Game>
class Solver {
 public:
  using State = typename Game::State;

  Solver(Game game, MemoryAccount& memory)
      : game_(std::move(game)), memo_(game_.key_words(), 0, memory) {}

  /// Whether the side that makes ply number `plies` can force a win by then.
  bool wins_within(const State& state, int plies, Worker& worker) {
    return search(state, plies, false, worker) == Answer::yes;
  }

  bool mover_wins(const State& state, Worker& worker) { return wins_at_all(state, 1, worker); }
  bool mover_loses(const State& state, Worker& worker) { return wins_at_all(state, 2, worker); }

  /// A cheap test that finds only the short wins of a long game.
  bool mover_wins_soon(const State& state, Worker& worker) {
    return quick_win(state, 1, 2, worker).has_value();
  }

  Result result(const State& state, Worker& worker) {
    if (const auto plies = quick_win(state, 1, 1, worker)) return result_after(*plies);
    if (wins_within(state, last_ply(state, 1), worker)) return Result::win;
    return wins_within(state, last_ply(state, 2), worker) ? Result::loss : Result::draw;
  }

  /// Adds the distance to a result.
  Verdict verdict(const State& state, Result known, Worker& worker) {
    if (known == Result::draw) return {};
    int plies = known == Result::win ? 1 : 2;
    while (!wins_within(state, plies, worker)) plies += 2;
    return {known, plies};
  }

 private:
  enum class Answer : std::uint8_t { no, yes, busy };

  static constexpr int least_plies_to_share = 8;

  static Result result_after(int plies) { return plies % 2 == 1 ? Result::win : Result::loss; }

  /// The last ply of the game that falls to the side that makes ply `first_ply`.
  [[nodiscard]] int last_ply(const State& state, int first_ply) const {
    const int left = game_.plies_left(state);
    return left - (left + first_ply) % 2;
  }

  bool wins_at_all(const State& state, int first_ply, Worker& worker) {
    return quick_win(state, first_ply, 2, worker) ||
           wins_within(state, last_ply(state, first_ply), worker);
  }

  /// With much of the game left, a search to the end can sink into one slow line while a short win
  /// waits beside it, so the short wins are looked for first.
  std::optional<int> quick_win(const State& state, int first_ply, int step, Worker& worker) {
    const int horizon = std::min((game_.plies_left(state) - 8) / 2, 13);
    for (int plies = first_ply; plies <= horizon; plies += step) {
      if (wins_within(state, plies, worker)) return plies;
    }
    return std::nullopt;
  }

  /// Answers `busy` only if `may_wait`, when another thread is at work on this node.
  Answer search(const State& state, int plies, bool may_wait, Worker& worker) {
    worker.visit();
    const auto node = game_.examine(state, plies);
    if (const auto known = node.attacker_wins()) return *known ? Answer::yes : Answer::no;

    const Key key = node.key();
    const Word hash = key.hash();
    const Entry entry = memo_.find(key, hash);
    if (entry != Entry::absent) return entry == Entry::flagged ? Answer::yes : Answer::no;

    const bool shared = plies >= least_plies_to_share;
    if (shared && may_wait && busy_.contains(hash)) return Answer::busy;
    const BusyNodes::Mark mark(busy_, hash, shared);
    const Answer answer = try_moves(state, node.moves(), plies, worker);
    memo_.store(key, hash, answer == Answer::yes);
    return answer;
  }

  /// One good move settles it: for the attacker one that wins, for the defender one that holds.
  template <class Moves>
  Answer try_moves(const State& state, const Moves& moves, int plies, Worker& worker) {
    const Answer wanted = plies % 2 == 1 ? Answer::yes : Answer::no;
    Moves put_off;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Answer answer = search(state.after(moves[index]), plies - 1, index > 0, worker);
      if (answer == wanted) return wanted;
      if (answer == Answer::busy) put_off.push_back(moves[index]);
    }
    for (const auto move : put_off) {
      if (search(state.after(move), plies - 1, false, worker) == wanted) return wanted;
    }
    return wanted == Answer::yes ? Answer::no : Answer::yes;
  }

  Game game_;
  Memo memo_;
  BusyNodes busy_;
};

}  // namespace plywise::exact
