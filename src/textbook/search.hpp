// What the textbook algorithms share, so that each of them fits on a page: the board they play on,
// the scores of the leaves, the node count and the trace.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <string>
#include "core/chances.hpp"
#include "core/meter.hpp"
#include "core/playable.hpp"

namespace plywise::textbook {

/// Scores count thousandths of a point. Results are whole points, and estimates less than one.
constexpr int point = 1000;
constexpr int infinity = 100'000 * point;
/// The searches call themselves, so a longer game is refused.
constexpr int deepest_ply = 1000;

struct Window {
  int alpha = -infinity;
  int beta = infinity;
};

/// A value for the agent, and the moves that lead to it.
template <class Value, class Move>
struct Line {
  Value value;
  std::vector<Move> moves{};

  /// The same line as seen from before `move`.
  [[nodiscard]] Line after(Move move) && {
    moves.insert(moves.begin(), move);
    return std::move(*this);
  }
};

/// Is told of each node as the search enters and leaves it.
template <Playable Game>
class Observer {
 public:
  using Move = typename Game::Move;

  virtual ~Observer() = default;
  /// `games` run from the root to here, and `path` has the moves between them.
  virtual void enter(std::span<const Game> games, std::span<const Move> path,
                     std::optional<Window> window) = 0;
  virtual void cut(const Game& game, std::span<const Move> skipped) = 0;
  virtual void leave(const Rational& value) = 0;
};

template <Playable Game>
struct Settings {
  using Moves = std::vector<typename Game::Move>;

  /// More than the plies of any game: a win scores this many points less the plies to reach it.
  int win_score = 0;
  /// For expectimax.
  Rewards rewards{};

  /// Where to stop and estimate. Without it the search goes to the end of the game.
  std::optional<int> depth{};
  /// How far a side is ahead there. Its size is less than `lead_limit`, which is at most `point`.
  std::function<int(const Game&, Side)> lead{};
  int lead_limit = point;

  /// The moves to try, in order. Without it, every legal move.
  std::function<Moves(const Game&)> select{};
  /// Moves of the root to leave out, to find the second best and so on.
  Moves excluded{};

  Observer<Game>* observer = nullptr;
};

/// The agent is the side to move at the root. Every value is the agent's.
template <Playable Game>
class Search {
 public:
  using Move = typename Game::Move;
  using Scored = Line<int, Move>;
  using Expected = Line<Chances, Move>;

  Search(const Game& root, const Settings<Game>& settings, Worker& worker)
      : games_{root}, agent_(root.to_move()), settings_(settings), worker_(worker) {}

  [[nodiscard]] const Game& game() const { return games_.back(); }
  [[nodiscard]] const Rewards& rewards() const { return settings_.rewards; }
  [[nodiscard]] bool agent_moves() const { return game().to_move() == agent_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] bool met_horizon() const { return met_horizon_; }

  [[nodiscard]] std::vector<Move> moves() const {
    std::vector<Move> moves;
    if (settings_.select) {
      moves = settings_.select(game());
    } else {
      moves.reserve(game().legal_moves().size());
      for (const Move move : game().legal_moves()) moves.push_back(move);
    }
    if (path_.empty()) {
      for (const Move move : settings_.excluded) std::erase(moves, move);
    }
    return moves;
  }

  void make(Move move) {
    if (ply() == deepest_ply) {
      throw InputError(
          "the game goes on past " + std::to_string(deepest_ply) +
          " plies, or repeats a position, so a textbook search needs a depth; solver does not");
    }
    games_.push_back(games_.back());
    games_.back().play(move);
    path_.push_back(move);
  }

  void unmake() {
    games_.pop_back();
    path_.pop_back();
  }

  [[nodiscard]] bool is_leaf() const { return game().is_over() || settings_.depth == ply(); }

  /// A leaf's score, in which a win is worth less the longer it takes.
  int score() { return score_with((settings_.win_score - ply()) * point); }

  /// A leaf's score, in which every win is one point.
  int flat_score() { return score_with(point); }

  /// A leaf's chances. A lead at the horizon is read as that share of a win.
  Chances chances() {
    if (game().is_over()) return certain(result_for(agent_, game()));
    const Rational share = fraction(estimate(), settings_.lead_limit);
    return share > 0 ? Chances{share, 1 - share, 0} : Chances{0, 1 + share, -share};
  }

  void enter(std::optional<Window> window = std::nullopt) {
    worker_.visit();
    ++nodes_;
    if (settings_.observer) settings_.observer->enter(games_, path_, window);
  }

  void cut(std::span<const Move> skipped) {
    if (settings_.observer) settings_.observer->cut(game(), skipped);
  }

  Scored leave(Scored line) {
    if (settings_.observer) settings_.observer->leave(fraction(line.value, point));
    return line;
  }

  Expected leave(Expected line) {
    if (settings_.observer) settings_.observer->leave(line.value.value(rewards()));
    return line;
  }

 private:
  [[nodiscard]] int ply() const { return static_cast<int>(path_.size()); }

  int estimate() {
    met_horizon_ = true;
    return settings_.lead(game(), agent_);
  }

  int score_with(int win) {
    if (!game().is_over()) return estimate();
    if (!game().winner()) return 0;
    return game().winner() == agent_ ? win : -win;
  }

  std::vector<Game> games_;  // from the root to here
  Side agent_;
  const Settings<Game>& settings_;
  Worker& worker_;
  std::vector<Move> path_;
  std::uint64_t nodes_ = 0;
  bool met_horizon_ = false;
};

template <Playable Game>
using Scored = typename Search<Game>::Scored;

template <Playable Game>
using Expected = typename Search<Game>::Expected;

}  // namespace plywise::textbook
