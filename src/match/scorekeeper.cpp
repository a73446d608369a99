#include "match/scorekeeper.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "match/statistics.hpp"
#include "players/player_spec.hpp"

namespace plywise {
namespace {

/// Past this many, a game that is not among them is taken to be new.
constexpr std::size_t most_remembered = 1'000'000;

std::uint64_t hashed(std::uint64_t hash, const std::string& text) {
  return mixed(hash ^ std::hash<std::string>()(text));
}

}  // namespace

bool are_deterministic(const Player& a, const Player& b) {
  const auto is_steady = [](const Player& player) {
    return player.spec().is_engine() && !player.spec().errs_at_random();
  };
  return is_steady(a) && is_steady(b);
}

Scorekeeper::Scorekeeper(const Player& a, const Player& b, const MatchOptions& options)
    : options_(options), are_deterministic_(are_deterministic(a, b)) {}

bool Scorekeeper::note_game(const PlayedGame& played) {
  const auto side = static_cast<unsigned>(played.a_side);
  std::uint64_t key =
      hashed(static_cast<std::uint64_t>(played.start.to_move()), played.start.position());
  const std::uint64_t start = key + side;
  for (const std::string& move : played.moves) key = hashed(key, move);
  if (played.is_forfeit) key = mixed(key);

  const auto found = games_.find(key);
  const unsigned sides = found == games_.end() ? 0 : found->second;
  if ((sides >> side & 1U) != 0) return false;
  result_.distinct_games += sides == 0 ? 1 : 0;
  has_varied_ = has_varied_ || starts_.contains(start);
  if (sides != 0 || games_.size() < most_remembered) {
    games_[key] = static_cast<std::uint8_t>(sides | 1U << side);
    starts_.insert(start);
  }
  return true;
}

void Scorekeeper::note_pair(std::uint64_t number, Half game) {
  const auto [twin, is_first] = unpaired_.try_emplace((number - 1) / 2, game);
  if (is_first) return;
  const std::size_t half_points = game.half_points + twin->second.half_points;
  ++all_.pairs[half_points];
  if (game.is_new && twin->second.is_new) ++new_.pairs[half_points];
  unpaired_.erase(twin);
}

void Scorekeeper::add(const PlayedGame& played) {
  const bool was_decided = is_decided();
  result_.add(played);
  const std::size_t unless_won = played.result == Result::draw ? 1 : 0;
  const Half game{played.result == Result::win ? 2 : unless_won, note_game(played)};
  ++all_.games[game.half_points];
  if (game.is_new) ++new_.games[game.half_points];
  if (options_.swap_sides) note_pair(played.number, game);

  const bool counts_replays = has_varied_ && !are_deterministic_;
  const Evidence& evidence = counts_replays ? all_ : new_;
  result_.pairs = evidence.pairs;
  result_.replayed = counts_replays ? 0 : result_.replayed + (game.is_new ? 0 : 1);
  const EloEstimate estimate = estimate_elo(evidence.games, evidence.pairs);
  result_.elo = estimate.elo;
  result_.elo_error = estimate.error;
  if (options_.sprt && !was_decided) {
    result_.sprt = sprt_state(*options_.sprt, options_.swap_sides ? ScoreCounts(evidence.pairs)
                                                                  : ScoreCounts(evidence.games));
  }

  // Other players may vary seldom, and their games are cheap: those asked for are all played.
  replays_running_ = game.is_new || counts_replays ? 0 : replays_running_ + 1;
  const std::uint64_t round = options_.openings.size() * (options_.swap_sides ? 2 : 1);
  const std::uint64_t patience = std::max<std::uint64_t>(round, are_deterministic_ ? 8 : 200);
  result_.is_repeating = result_.is_repeating || ((are_deterministic_ || options_.sprt) &&
                                                  replays_running_ >= patience && !is_decided());
}

}  // namespace plywise
