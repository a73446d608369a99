// Runs the textbook algorithm that defines a player.
#pragma once

#include "core/call.hpp"
#include "exact/knowledge.hpp"
#include "players/player_spec.hpp"
#include "players/trace_recorder.hpp"
#include "textbook/alphabeta.hpp"
#include "textbook/expectimax.hpp"
#include "textbook/maxmin.hpp"
#include "textbook/minimax.hpp"

namespace plywise::detail {

/// What the textbook players need of a game. None of it takes a search.
template <class Game>
concept Teachable = requires(const typename Game::Position& position,
                             std::optional<std::uint64_t> seed) {
  // How far a side is ahead at the horizon, and more than that can be.
  { Game::lead(position, Side::first) } -> std::same_as<int>;
  { Game::lead_limit(position) } -> std::same_as<int>;
  // A function that gives a position's moves in an order that depends on the seed.
  { Game::move_order(position, seed)(position) } -> std::same_as<std::vector<exact::Move>>;
  // The moves that `rules` tries, and the one that `shortcut` plays without a search.
  { Game::rule_moves(position) } -> std::same_as<std::vector<exact::Move>>;
  { Game::shortcut_move(position) } -> std::same_as<std::optional<exact::Move>>;
  // The most that a game from here can last, if that is known.
  { Game::plies_left(position) } -> std::same_as<std::optional<int>>;
  // The columns of its board, or 0.
  { Game::width(position) } -> std::same_as<int>;
};

template <class Position>
struct TextbookRequest {
  std::optional<int> depth{};
  std::optional<std::uint64_t> seed{};
  std::vector<exact::Move> excluded{};
  textbook::Observer<Position>* observer = nullptr;
};

struct TextbookAnswer {
  exact::Move move = 0;
  Variation line;
  bool exact = false;
  bool met_horizon = false;
};

template <Teachable Game>
class TextbookPlayer {
 public:
  using Position = typename Game::Position;

  /// Nothing if every move that the player would consider is excluded. The game must not be over.
  static std::optional<TextbookAnswer> ask(const PlayerSpec& spec, const Position& position,
                                           const TextbookRequest<Position>& request,
                                           Worker& worker) {
    if (const auto move =
            spec.method == Method::shortcut ? Game::shortcut_move(position) : std::nullopt)
      return request.excluded.empty() ? std::optional(answer_with({*move}, position))
                                      : std::nullopt;
    const auto settings = settings_for(spec, position, request);
    Search search(position, settings, worker);
    if (search.moves().empty()) return std::nullopt;
    TextbookAnswer answer =
        spec.method == Method::expectimax ? average(search) : score(search, spec.method);
    answer.met_horizon = search.met_horizon();
    answer.exact = answer.exact || !answer.met_horizon;
    return answer;
  }

  /// Searches once, or depth after depth if the budget limits time or nodes.
  static BestMove search(const PlayerSpec& spec, const Position& position,
                         const BestOptions& options, const Budget& budget, Meter& meter) {
    const int plies = Game::plies_left(position).value_or(deepest_search + 1);
    const int last_depth = std::min(plies, options.depth.value_or(spec.depth.value_or(plies)));
    std::optional<BestMove> best;
    try {
      Worker worker(meter);
      const bool deepens = budget.time || budget.nodes;
      for (int depth = deepens ? 1 : last_depth;
           depth <= (deepens ? std::min(last_depth, deepest_search) : last_depth); ++depth) {
        bool met_horizon = false;
        best = search_to(depth, spec, position, options, met_horizon, meter, worker);
        // Max-min's first winning move may be a slow one that only a deeper search can see.
        if (!met_horizon || (best->exact && spec.method != Method::maxmin)) break;
      }
    } catch (const BudgetExceeded& error) {
      if (!best || error.limit() == Limit::stop) throw;
    }
    // The node that passes the limit is counted, but not searched.
    best->nodes = std::min(meter.nodes(), budget.nodes.value_or(meter.nodes()));
    return std::move(*best);
  }

 private:
  using Search = textbook::Search<Position>;

  class Tracer final : public textbook::Observer<Position> {
   public:
    Tracer(const PlayerSpec& spec, const Position& root, int depth, std::optional<int> last_ply,
           MemoryAccount& memory)
        : averages_(spec.method == Method::expectimax),
          depth_(depth),
          recorder_({spec.name, Game::width(root), {}}, averages_, last_ply, memory) {}

    void enter(std::span<const Position> games, std::span<const exact::Move> path,
               std::optional<textbook::Window> window) override {
      if (!recorder_.enter(static_cast<int>(path.size()), window)) return;
      recorder_.describe(path.empty() ? "" : Game::name_of(games[path.size() - 1], path.back()),
                         Game::text_of(games.back()), kind_of(games));
    }
    void cut(const Position& game, std::span<const exact::Move> skipped) override {
      if (recorder_.keeps_this_node()) recorder_.cut(exact::names_of<Game>(game, skipped));
    }
    void leave(const Rational& value) override { recorder_.leave(value); }

    Trace take() { return recorder_.take(); }

   private:
    [[nodiscard]] TraceNode::Kind kind_of(std::span<const Position> games) const {
      if (games.back().is_over()) return TraceNode::Kind::end;
      if (std::ssize(games) > depth_) return TraceNode::Kind::horizon;
      if (games.back().to_move() == games.front().to_move()) return TraceNode::Kind::max;
      return averages_ ? TraceNode::Kind::chance : TraceNode::Kind::min;
    }

    bool averages_;
    int depth_;
    TraceRecorder recorder_;
  };

  static textbook::Settings<Position> settings_for(const PlayerSpec& spec, const Position& root,
                                                   const TextbookRequest<Position>& request) {
    textbook::Settings<Position> settings{
        .win_score = Game::win_score(root),
        .rewards = spec.rewards,
        .depth = request.depth,
        .lead = Game::lead,
        .lead_limit = Game::lead_limit(root),
        .excluded = request.excluded,
        .observer = request.observer,
    };
    if (spec.method == Method::rules) settings.select = Game::rule_moves;
    if (spec.method == Method::maxmin && request.seed)
      settings.select = Game::move_order(root, request.seed);
    return settings;
  }

  static TextbookAnswer answer_with(const std::vector<exact::Move>& moves,
                                    const Position& position) {
    TextbookAnswer answer{moves.front(), {}};
    answer.line.pv = exact::names_along<Game>(position, moves);
    answer.line.move = answer.line.pv.front();
    if (after(position, moves.front()).winner() == position.to_move()) answer.line.mate = 1;
    return answer;
  }

  static TextbookAnswer average(Search& search) {
    const auto line = textbook::expectimax(search);
    TextbookAnswer answer = answer_with(line.moves, search.game());
    answer.line.score = line.value.value(search.rewards());
    answer.line.chances = line.value;
    return answer;
  }

  static TextbookAnswer score(Search& search, Method method) {
    const auto line = [&] {
      if (method == Method::maxmin) return textbook::max_search(search);
      return method == Method::alphabeta || method == Method::solver ? textbook::alphabeta(search)
                                                                     : textbook::minimax(search);
    }();
    TextbookAnswer answer = answer_with(line.moves, search.game());
    answer.line.score = fraction(line.value, textbook::point);
    answer.exact = std::abs(line.value) >= textbook::point;
    // Max-min does not know how far off its win is.
    if (answer.exact && method != Method::maxmin)
      answer.line.mate = static_cast<int>(line.moves.size()) * (line.value > 0 ? 1 : -1);
    return answer;
  }

  static BestMove search_to(int depth, const PlayerSpec& spec, const Position& position,
                            const BestOptions& options, bool& met_horizon, Meter& meter,
                            Worker& worker) {
    Tracer tracer(spec, position, depth, options.trace_depth, meter.memory());
    TextbookRequest<Position> request{depth, options.seed, {}, options.trace ? &tracer : nullptr};
    BestMove best;
    best.exact = true;
    while (std::ssize(best.lines) < options.multipv) {
      const auto answer = ask(spec, position, request, worker);
      if (!answer) break;
      best.lines.push_back(answer->line);
      best.exact = best.exact && answer->exact;
      met_horizon = met_horizon || answer->met_horizon;
      request.excluded.push_back(answer->move);
      request.observer = nullptr;
    }
    static_cast<Variation&>(best) = best.lines.front();
    // A search to the end of a game of no set length has no depth but that of its line.
    if (best.score) best.depth = depth > deepest_search ? static_cast<int>(best.pv.size()) : depth;
    if (options.trace) best.trace = tracer.take();
    return best;
  }
};

}  // namespace plywise::detail
