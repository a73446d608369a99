#include "plywise/match.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "core/call.hpp"
#include "games/registry.hpp"
#include "match/journal.hpp"
#include "match/referee.hpp"
#include "match/scorekeeper.hpp"
#include "match/statistics.hpp"

namespace plywise {
namespace {

constexpr int most_concurrency = 256;

void check(const Game& start, const MatchOptions& options) {
  if (options.games == 0) throw InputError("a match needs at least one game");
  if (options.first_game == 0 || options.first_game > options.games)
    throw InputError(fmt::format("the first game must be from 1 to {}", options.games));
  if (start.outcome()) throw InputError("the game is already over, so there is no match to play");
  if (options.concurrency < 1 || options.concurrency > most_concurrency) {
    throw InputError(fmt::format("the concurrency must be from 1 to {}", most_concurrency));
  }
  if (options.resign && *options.resign < 1)
    throw InputError("the score at which a side resigns must be at least 1");
  if (options.sprt) check_sprt(*options.sprt);
  if (options.swap2 && (!options.openings.empty() ||
                        ability(start, &detail::Descriptor::swap2, "Swap2 is").stage(start) != 0)) {
    throw InputError("Swap2 begins on an empty board, so it takes no openings or moves");
  }
  if (options.opening_rule) {
    if (options.swap2 || !options.openings.empty())
      throw InputError(
          "an opening rule begins on an empty board, so it takes no openings or Swap2");
    detail::open_by_rule(start, *options.opening_rule);
  }
  for (std::size_t index = 0; index < options.openings.size(); ++index) {
    const Game& opening = options.openings[index];
    if (opening.outcome())
      throw InputError(fmt::format("opening {} is a finished game", index + 1));
    if (opening.name() == start.name()) continue;
    throw InputError(
        fmt::format("opening {} is of {}, not {}", index + 1, opening.name(), start.name()));
  }
}

/// Deals out the games, and keeps the score on the calling thread.
class Organiser {
 public:
  Organiser(const Game& start, const Player& a, const Player& b, const MatchOptions& options,
            const Budget& budget, std::optional<Practice> practice = {})
      : start_(start),
        a_(a),
        b_(b),
        options_(options),
        practice_(practice),
        concurrency_(start.state().descriptor().is_shareable ? options.concurrency : 1),
        call_(budget),
        pass_on_stop_(budget.stop, [this] { stop_.request_stop(); }),
        move_budget_{.threads = budget.threads,
                     .memory_mb = std::max<std::size_t>(
                         budget.memory_mb / 2 / static_cast<std::size_t>(concurrency_), 1),
                     .time = options.move_time,
                     .stop = stop_.get_token(),
                     .tablebases = budget.tablebases} {}

  MatchResult run() {
    if (options_.out) {
      for (const PlayedGame& played : journal_.emplace(start_, a_, b_, options_).take_earlier()) {
        const bool is_ours =
            played.number >= options_.first_game && played.number <= options_.games;
        if (is_ours && earlier_.insert(played.number).second) count(played);
      }
    }
    if (concurrency_ == 1) {
      play_here();
    } else {
      play_on_threads();
    }
    return score_.result();
  }

 private:
  std::optional<std::uint64_t> next_number() {
    call_.meter.add_nodes(1);
    const std::scoped_lock lock(mutex_);
    while (earlier_.contains(++dealt_)) {
    }
    return dealt_ <= options_.games ? std::optional(dealt_) : std::nullopt;
  }

  void count(const PlayedGame& played) {
    std::exception_ptr unwritten;
    try {
      if (journal_ && !played.is_resumed) journal_->add(played);
    } catch (const InputError&) {
      unwritten = std::current_exception();
    }
    // The caller is told of the game even so.
    score_.add(played);
    if (options_.on_game) options_.on_game(played);
    if (options_.on_standing) options_.on_standing(score_.result());
    if (unwritten) std::rethrow_exception(unwritten);
  }

  void play_here() {
    Budget budget = move_budget_;
    budget.progress = [this](const Progress&) { call_.meter.check(); };
    Referee referee(start_, a_, b_, options_, budget, practice_);
    for (auto number = next_number(); number && !score_.is_over(); number = next_number()) {
      call_.meter.check();
      count(referee.play(*number));
    }
  }

  void play_on_threads() {
    if (score_.is_over()) return;
    std::vector<std::jthread> threads;
    try {
      running_ = concurrency_;
      for (int index = 0; index < concurrency_; ++index) threads.emplace_back([this] { work(); });
      while (collect() && !score_.is_over()) call_.meter.check();
    } catch (...) {
      fail(std::current_exception());
    }
    stop_.request_stop();
    threads.clear();
    const bool has_ended_well = score_.is_over();
    collect();  // Games that ended as the others were stopped still count.
    if (failure_ && !has_ended_well) std::rethrow_exception(failure_);
  }

  void work() {
    try {
      Referee referee(start_, a_, b_, options_, move_budget_, practice_);
      while (const auto number = next_number()) {
        PlayedGame played = referee.play(*number);
        const std::scoped_lock lock(mutex_);
        finished_.push_back(std::move(played));
        changed_.notify_one();
      }
    } catch (...) {
      fail(std::current_exception());
    }
    const std::scoped_lock lock(mutex_);
    --running_;
    changed_.notify_one();
  }

  void fail(std::exception_ptr failure) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::move(failure);
    stop_.request_stop();
  }

  /// Counts the games that have ended, and says whether more may come.
  bool collect() {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::milliseconds(50),
                      [this] { return !finished_.empty() || running_ == 0; });
    const std::vector<PlayedGame> games = std::exchange(finished_, {});
    const bool is_running = running_ > 0;
    lock.unlock();
    for (const PlayedGame& played : games) count(played);
    return is_running;
  }

  const Game& start_;
  const Player& a_;
  const Player& b_;
  const MatchOptions& options_;
  std::optional<Practice> practice_;
  int concurrency_;
  Call call_;  // counts the games begun
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> pass_on_stop_;
  Budget move_budget_;
  std::optional<Journal> journal_;
  std::set<std::uint64_t> earlier_;
  Scorekeeper score_{a_, b_, options_};

  std::mutex mutex_;  // for all below
  std::condition_variable changed_;
  std::uint64_t dealt_ = options_.first_game - 1;
  int running_ = 0;
  std::vector<PlayedGame> finished_;
  std::exception_ptr failure_;
};

}  // namespace

void MatchResult::add(const PlayedGame& played) {
  add(played.result);
  if (played.is_forfeit) {
    ++forfeits;
    ++(played.result == Result::loss ? a : b).forfeits;
  }
  Side mover = other(played.start.to_move());
  for (std::size_t ply = 0; ply < played.times.size(); ++ply) {
    mover = ply < played.sides.size() ? played.sides[ply] : other(mover);
    const std::chrono::milliseconds time = played.times[ply];
    Conduct& conduct = mover == played.a_side ? a : b;
    ++conduct.moves;
    conduct.time += time;
    conduct.longest_move = std::max(conduct.longest_move, time);
  }
}

void MatchResult::add(Result result) {
  wins += result == Result::win ? 1 : 0;
  draws += result == Result::draw ? 1 : 0;
  losses += result == Result::loss ? 1 : 0;
  const EloEstimate estimate = estimate_elo(wins, draws, losses);
  elo = estimate.elo;
  elo_error = estimate.error;
}

MatchResult match(const Game& start, const Player& a, const Player& b, const MatchOptions& options,
                  const Budget& budget) {
  check(start, options);
  return Organiser(start, a, b, options, budget).run();
}

void practise(const Game& start, const Player& player, const MatchOptions& options,
              const Practice& practice, const Budget& budget) {
  check(start, options);
  Organiser(start, player, player, options, budget, practice).run();
}

}  // namespace plywise
