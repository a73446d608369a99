#include <bit>
#include <cmath>
#include <numeric>

#include "core/memory.hpp"
#include "core/random.hpp"
#include "games/registry.hpp"
#include "players/exact_answers.hpp"
#include "players/mate_hunt.hpp"
#include "players/thinker.hpp"

namespace plywise::detail {
namespace {

using search::Milliseconds;

/// Without it, two games from one position would be the same game.
constexpr search::Score opening_noise = 25;
constexpr std::ptrdiff_t varied_plies = 3;

std::optional<search::TimePlan> time_plan(const BestOptions& options, const Budget& budget) {
  if (!options.clock)
    return budget.time ? std::optional(search::TimePlan{*budget.time, *budget.time}) : std::nullopt;
  return search::TimePlan::from_clock(options.clock->left, options.clock->increment,
                                      options.clock->moves_to_go)
      .capped(budget.time.value_or(Milliseconds::max()));
}

/// A table much larger than the search only costs time, in page faults and in the cache.
std::size_t table_bytes(const search::Request& request) {
  double nodes = 1000 * std::pow(request.is_selective ? 2.0 : 12.0, request.depth);
  if (request.limits.nodes) nodes = std::min(nodes, static_cast<double>(*request.limits.nodes));
  if (const auto& time = request.limits.time) {
    nodes = std::min(nodes, 1000.0 * static_cast<double>(time->most.count()) * request.threads);
  }
  return std::bit_ceil(
      static_cast<std::size_t>(std::clamp(12 * nodes, 1.0 * mebibyte, 256.0 * mebibyte)));
}

BestMove answer_of(const search::Report& report, const GameState& state) {
  BestMove best;
  for (const auto& [score, moves, is_drawn] : report.lines) {
    Variation& line = best.lines.emplace_back();
    line.pv = state.names_of(moves);
    line.move = line.pv.front();
    line.score = score;
    line.mate = search::plies_to_end(score);
    const auto thousandths = [&](search::Score lead) {
      return static_cast<int>(std::lround(1000 * state.result_curve().win_chance(lead)));
    };
    const int wins = is_drawn ? 0 : thousandths(score);
    const int losses = is_drawn ? 0 : std::min(thousandths(-score), 1000 - wins);
    line.wdl = {wins, 1000 - wins - losses, losses};
  }
  static_cast<Variation&>(best) = best.lines.front();
  best.depth = report.depth;
  best.nodes = report.nodes;
  best.exact = best.mate.has_value() || report.lines.front().is_drawn;
  return best;
}

class EngineThinker final : public Thinker {
 public:
  EngineThinker(Player player, std::optional<std::uint64_t> seed)
      : player_(std::move(player)), random_(seed) {}

  void reseed(std::optional<std::uint64_t> seed) override { random_ = Random(seed); }
  void new_game(const Game& /*game*/, const Budget& /*budget*/) override { table_.reset(); }

  BestMove think(const Game& game, const BestOptions& options, const Budget& budget) override {
    search::Request request = request_for(game, player_.spec().engine, random_.next());
    add_limits(request, options, budget);
    const bool is_free = options.only.empty() && options.exclude.empty();
    if (options.in_game && is_free && !options.mate && !options.depth && !budget.nodes &&
        player_.spec().tries_solver(game)) {
      if (const auto move = solved_move(game, request, budget)) return bare_move(game, *move);
    }
    request.lines = static_cast<std::size_t>(options.multipv);
    request.is_selective = request.is_selective && options.pruning;
    request.saves_time = options.in_game;
    if (!options.mate && options.pruning) request.tablebases = tablebases_for(game, budget);
    request.mate_within = options.mate_within;
    if (options.in_game && has_just_begun(game))
      request.noise = std::max(request.noise, opening_noise);
    if (!is_free) {
      request.allows = [&](search::Move move) {
        const std::string name = game.state().names_of({move}).front();
        return (options.only.empty() || std::ranges::count(options.only, name) > 0) &&
               std::ranges::count(options.exclude, name) == 0;
      };
    }
    if (options.on_depth) {
      request.on_depth = [&](const search::Report& report) {
        options.on_depth(answer_of(report, game.state()));
      };
    }
    return answer(game, request, options, budget);
  }

  std::vector<std::string> swap2(const Game& game, const BestOptions& options,
                                 const Budget& budget) override {
    return ability(game, &Descriptor::swap2, "Swap2 is")
        .choose(game, looks(game, options, budget), random_);
  }

  std::vector<std::string> choose(const Opening& opening, const BestOptions& options,
                                  const Budget& budget) override {
    return opening.advice(looks(opening.standing().game, options, budget), random_);
  }

 private:
  BestMove answer(const Game& game, const search::Request& request, const BestOptions& options,
                  const Budget& budget) {
    const auto engine = [&](const search::Request& asked) {
      return game.state().think(asked, table_for(game, asked, budget));
    };
    MateHunt hunt(game, request, budget.memory_mb, engine);
    if (options.mate) {
      const auto [report, verdict] = hunt.shortest(2 * *options.mate - 1, options.checks_only);
      BestMove best = answer_of(report, game.state());
      best.mate_verdict = verdict;
      return best;
    }
    const int plies = options.multipv == 1 ? options.mate_within.value_or(1) : 1;
    return answer_of(plies > 1 ? hunt.any(plies) : engine(request), game.state());
  }

  /// The lower levels are to err in endings too.
  TableStore* tablebases_for(const Game& game, const Budget& budget) {
    const EngineSettings& settings = player_.spec().engine;
    if (game.state().descriptor().endings == nullptr || settings.is_weakened()) return nullptr;
    return &kept_store(tablebases_, settings.tablebases ? settings.tablebases : budget.tablebases);
  }

  /// Searches that share the limits of one move.
  Look looks(const Game& game, const BestOptions& options, const Budget& budget) {
    search::Request whole = request_for(game, player_.spec().engine, 0);
    add_limits(whole, options, budget);
    return
        [this, &options, &budget, limits = whole.limits](
            const Game& position, int lines, int percent, const std::vector<std::string>& among) {
          Budget share = budget;
          if (limits.time) share.time = limits.time->usual * percent / 100;
          if (limits.nodes)
            share.nodes =
                std::max<std::uint64_t>(1, *limits.nodes / 100 * static_cast<unsigned>(percent));
          return think(position, {.depth = options.depth, .multipv = lines, .only = among}, share);
        };
  }

  /// The request's clock is running, so the search has whatever time this leaves.
  std::optional<std::string> solved_move(const Game& game, const search::Request& request,
                                         Budget budget) {
    budget.time = request.limits.time.value().usual * 3 / 4;
    budget.threads = request.threads;
    solver_memory_.set_limit(std::max<std::size_t>(budget.memory_mb / 2, 1));
    Meter meter(budget, solver_memory_);
    try {
      if (auto move = solver_ ? solver_->choose(game, true, random_, meter) : std::nullopt)
        return move;
      solver_.reset();
      solver_ = exact_answers(game).chooser(game, perfect_.spec(), std::nullopt, solver_memory_);
      return solver_->choose(game, true, random_, meter);
    } catch (const BudgetExceeded&) {
      return std::nullopt;
    }
  }

  static bool has_just_begun(const Game& game) {
    const Board now = game.board();
    if (now.squares.empty()) return std::ssize(game.moves()) < varied_plies;
    const Board start = game.state().restarted().board();
    const auto is_new = [](const Square& a, const Square& b) {
      return a.owner && a.piece != b.piece ? 1 : 0;
    };
    const auto is_gone = [](const Square& a, const Square& b) {
      return !a.owner && b.owner ? 1 : 0;
    };
    const auto count = [&](auto test) {
      return std::inner_product(now.squares.begin(), now.squares.end(), start.squares.begin(), 0,
                                std::plus<>(), test);
    };
    return std::max(count(is_new), count(is_gone)) < varied_plies;
  }

  void add_limits(search::Request& request, const BestOptions& options, const Budget& budget) {
    check_threads(budget);
    const EngineSettings& settings = player_.spec().engine;
    request.threads = settings.threads.value_or(std::max(budget.threads, 1));
    request.depth = std::min(request.depth, options.depth.value_or(request.depth));
    search::Limits& limits = request.limits;
    if (budget.nodes) limits.nodes = std::min(*budget.nodes, limits.nodes.value_or(*budget.nodes));
    limits.time = time_plan(options, budget);
    if (!limits.time && !limits.nodes && !options.depth && !settings.depth && !options.mate)
      limits.time = {usual_move_time, usual_move_time};
    limits.stop = budget.stop;
    if (!budget.progress) return;
    limits.on_progress = [this, &budget](std::uint64_t nodes, Milliseconds elapsed) {
      report_progress(budget, nodes, elapsed);
    };
    // A run of searches that are each too short to report must still be open to a stop.
    if (limits.start - last_progress_ >= search::progress_interval) report_progress(budget, 0, {});
  }

  void report_progress(const Budget& budget, std::uint64_t nodes, Milliseconds elapsed) {
    last_progress_ = std::chrono::steady_clock::now();
    budget.progress({nodes, elapsed, memory_.used()});
  }

  search::TranspositionTable& table_for(const Game& game, const search::Request& request,
                                        const Budget& budget) {
    const auto stated = player_.spec().engine.hash_mb;
    const std::size_t wanted = stated ? *stated * mebibyte : table_bytes(request);
    const auto most =
        static_cast<std::size_t>(std::min<std::uint64_t>(budget.memory_mb, 1U << 30U) * mebibyte *
                                 game.state().descriptor().engine.table_percent / 100);
    // A key means a position only under one set of rules, and a score only for one kind of search.
    const std::string purpose = game.state().key_space() + (request.is_selective ? "" : " in full");
    if (table_ && purpose == purpose_ && table_->bytes() <= most &&
        4 * table_->bytes() > std::min(wanted, most))
      return *table_;
    table_.reset();
    purpose_ = purpose;
    memory_.set_limit(std::max<std::size_t>(budget.memory_mb, 1));
    for (std::size_t bytes = std::min(wanted, most);; bytes /= 2) {
      try {
        return table_.emplace(bytes, memory_);
      } catch (const BudgetExceeded&) {
        if (bytes < mebibyte) throw;
      }
    }
  }

  Player player_;
  Random random_;
  MemoryAccount memory_{0};
  std::optional<search::TranspositionTable> table_;
  std::string purpose_;
  std::optional<Tablebases> tablebases_;
  Player perfect_{"perfect"};
  MemoryAccount solver_memory_{0};
  std::unique_ptr<Chooser> solver_;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
};

}  // namespace

std::unique_ptr<Thinker> make_engine_thinker(Player player, std::optional<std::uint64_t> seed) {
  return std::make_unique<EngineThinker>(std::move(player), seed);
}

}  // namespace plywise::detail
