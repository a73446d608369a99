#include "match/referee.hpp"

#include <fmt/format.h>

#include <bitset>

#include "core/random.hpp"
#include "core/text.hpp"
#include "games/registry.hpp"
#include "match/openings.hpp"
#include "match/scorekeeper.hpp"
#include "players/player_spec.hpp"

namespace plywise {

using std::chrono::milliseconds;

namespace {

/// For a game whose rules do not end it when it goes round in a circle.
class RepetitionWatch {
 public:
  /// Whether one position has now followed another for the third time.
  bool is_endless(const Game& game) {
    constexpr std::size_t longest_game = 1'000'000;
    const auto now = game.state().occurrence();
    if (!now) return false;
    if (now->ply > longest_game)
      throw InputError(fmt::format("a game of {} has gone past the limit of {} plies", game.name(),
                                   longest_game));
    const auto before = std::exchange(last_, now->position);
    return before && ++times_[{*before, now->position}] == 3;
  }

 private:
  std::optional<std::uint64_t> last_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, int> times_;
};

/// The side that the last four scores all put at least `least` ahead.
std::optional<Side> agreed_winner(const PlayedGame& played, int least) {
  constexpr std::size_t plies = 4;
  const std::size_t count = played.scores.size();
  if (count < plies) return std::nullopt;
  std::optional<Side> winner;
  std::bitset<2> has_said;
  for (std::size_t ply = count - plies; ply < count; ++ply) {
    const int score = played.scores[ply].value_or(0);
    const Side ahead = score > 0 ? played.sides[ply] : other(played.sides[ply]);
    if (std::abs(score) < least || winner.value_or(ahead) != ahead) return std::nullopt;
    winner = ahead;
    has_said.set(static_cast<std::size_t>(played.sides[ply]));
  }
  return has_said.all() ? winner : std::nullopt;
}

}  // namespace

Referee::Referee(const Game& start, const Player& a, const Player& b, const MatchOptions& options,
                 Budget budget, std::optional<Practice> practice)
    : start_(start),
      options_(options),
      budget_(std::move(budget)),
      practice_(practice),
      seats_{{{Mover(a), a}, {Mover(b), b}}},
      makes_openings_(options.own_openings && !options.swap2 && !options.opening_rule &&
                      are_deterministic(a, b) && start.moves().empty() &&
                      start.position() == start.state().restarted().position()) {
  a.spec().check_plays(start);
  b.spec().check_plays(start);
}

template <class Call>
auto Referee::on_the_clock(std::size_t seat, milliseconds& spent, Call call) {
  auto& [mover, player, clock] = seats_[acting_ = seat];
  const auto start = std::chrono::steady_clock::now();
  auto answer = call(
      mover, BestOptions{.clock = clock, .in_game = true, .time_margin = options_.time_margin});
  spent = std::chrono::round<milliseconds>(std::chrono::steady_clock::now() - start);
  // An engine that is stopped still answers, but that is not the move that it would have played.
  if (budget_.stop.stop_requested()) throw BudgetExceeded(Limit::stop, "stopped on request");

  const milliseconds allowed = std::min(clock ? clock->left : milliseconds::max(),
                                        budget_.time.value_or(milliseconds::max()));
  if (player.spec().is_engine() && spent - options_.time_margin > allowed) {
    throw Forfeit(fmt::format("{} ran out of time: it took {} ms of {}", quote(player.name()),
                              spent.count(), allowed.count()));
  }
  if (clock) clock->left = std::max(clock->left - spent, milliseconds(0)) + clock->increment;
  return answer;
}

Game Referee::start_of(std::uint64_t round) {
  if (!options_.openings.empty()) return options_.openings[round % options_.openings.size()];
  if (!makes_openings_) return start_;
  if (!made_ || made_->first != round) {
    Random random(mixed(mixed(~options_.seed.value_or(0)) + round));
    made_ = {round, opening_for_match(start_, random)};
  }
  return made_->second;
}

PlayedGame Referee::play(std::uint64_t number) {
  PlayedGame played;
  played.number = number;
  const std::uint64_t round = options_.swap_sides ? (number - 1) / 2 : number - 1;
  played.start = start_of(round);
  const bool a_starts = !options_.swap_sides || number % 2 == 1;
  played.a_side = a_starts ? played.start.to_move() : other(played.start.to_move());
  try {
    for (acting_ = 0; acting_ < seats_.size(); ++acting_) {
      Seat& seat = seats_[acting_];
      if (options_.seed) seat.mover.reseed(mixed(mixed(*options_.seed) + 2 * number + acting_));
      seat.clock = options_.clock;
      seat.mover.new_game(played.start, budget_);
    }
    if (options_.swap2) play_swap2(played);
    if (options_.opening_rule) play_opening(played, *options_.opening_rule);
    play_moves(played);
  } catch (const Forfeit& forfeit) {
    played.outcome = {acting_ == 0 ? other(played.a_side) : played.a_side, forfeit.what(), {}};
    played.is_forfeit = true;
    if (const auto* const bad = dynamic_cast<const BadAnswer*>(&forfeit))
      played.bad_answer = bad->kind();
  }
  if (played.outcome.winner)
    played.result = played.outcome.winner == played.a_side ? Result::win : Result::loss;
  return played;
}

void Referee::play_swap2(PlayedGame& played) {
  // The players choose in turn until one adds a single stone, and so is White, or takes Black.
  for (std::size_t seat = played.a_side == Side::first ? 0 : 1;; seat = 1 - seat) {
    milliseconds spent{};
    const auto moves = on_the_clock(seat, spent, [&](Mover& mover, const BestOptions& options) {
      return mover.swap2(played.start, options, budget_);
    });
    for (const std::string& move : moves) played.start.play(move);
    if (moves.size() > 1) continue;
    played.a_side = moves.empty() == (seat == 0) ? Side::first : Side::second;
    return;
  }
}

void Referee::play_opening(PlayedGame& played, std::string_view rule) {
  const Side a_seat = played.a_side;
  for (const auto opening = detail::open_by_rule(played.start, rule); !opening->is_done();) {
    const std::size_t seat = opening->standing().seat == a_seat ? 0 : 1;
    const auto choose = [&](Mover& mover, const BestOptions& options) {
      return mover.choose(*opening, options, budget_);
    };
    milliseconds spent{};
    // Any other player has its choices made for it, so they cost it no time.
    const bool is_own = seats_[seat].player.spec().method == detail::Method::engine;
    for (const std::string& choice :
         is_own ? on_the_clock(seat, spent, choose) : choose(seats_[seat].mover, {})) {
      opening->choose(choice);
      played.opening_choices.push_back(choice);
    }
    played.start = opening->standing().game;
    played.a_side = opening->colour_of(a_seat);
  }
}

void Referee::play_moves(PlayedGame& played) {
  Game game = played.start;
  RepetitionWatch watch;
  for (auto plies = std::ssize(game.moves()); !game.outcome(); ++plies) {
    if (watch.is_endless(game)) {
      played.outcome = {std::nullopt, "repetition", {}};
      return;
    }
    if (const auto winner =
            options_.resign ? agreed_winner(played, *options_.resign) : std::nullopt) {
      played.outcome = {winner, "resignation", {}};
      return;
    }
    if (practice_ && practice_->max_plies && plies >= *practice_->max_plies) {
      played.outcome = {std::nullopt, "length", {}};
      return;
    }
    milliseconds spent{};
    const BestMove best = on_the_clock(practice_ || game.to_move() == played.a_side ? 0 : 1, spent,
                                       [&](Mover& mover, const BestOptions& options) {
                                         return mover.think(game, options, budget_);
                                       });
    played.sides.push_back(game.to_move());
    game.play(best.move);
    played.moves.push_back(best.move);
    played.times.push_back(spent);
    const bool has_score = best.score && seats_[acting_].player.spec().is_engine();
    played.scores.push_back(has_score ? std::optional(static_cast<int>(best.score->get_d()))
                                      : std::nullopt);
  }
  played.outcome = game.outcome().value();
}

}  // namespace plywise
