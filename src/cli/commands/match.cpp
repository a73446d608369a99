#include <fmt/format.h>

#include <utility>

#include "cli/common_options.hpp"
#include "cli/text_view.hpp"
#include "core/text.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

constexpr int most_games = 1'000'000'000;
constexpr int most_games_listed_in_json = 100'000;

std::string game_line(const PlayedGame& played, const Player& a, const Player& b) {
  const bool a_is_first = played.a_side == Side::first;
  const auto& winner = played.outcome.winner;
  return fmt::format("game {}: {} (X) against {} (O), {} in {}: {}\n", played.number,
                     (a_is_first ? a : b).name(), (a_is_first ? b : a).name(),
                     winner ? side_name(*winner) + " wins" : "draw",
                     plies_text(static_cast<int>(played.moves.size())), joined(played.moves));
}

std::string score_text(const MatchResult& result) {
  return fmt::format("{}, {}, {}", counted(result.wins, "win"), counted(result.draws, "draw"),
                     counted(result.losses, "loss", "losses"));
}

ExitStatus run(const Arguments& arguments) {
  Context context(arguments);
  const Player a = context.player("A", "");
  const Player b = context.player("B", "");
  const bool lists = arguments.has("--list");
  const int limit = lists && context.json ? most_games_listed_in_json : most_games;

  std::vector<PlayedGame> listed;
  MatchResult so_far;
  const MatchOptions options{
      .games = static_cast<std::uint64_t>(arguments.small_number("--games", 1, limit).value_or(10)),
      .swap_sides = !arguments.has("--no-swap"),
      .move_time = std::exchange(context.budget.time, std::nullopt),
      .seed = context.seed,
      .on_game = [&](const PlayedGame& played) {
        so_far.add(played.result);
        if (lists && context.json) listed.push_back(played);
        if (lists && !context.json) print(game_line(played, a, b));
      }};

  MatchResult result;
  try {
    result = match(context.game, a, b, options, context.budget);
  } catch (const BudgetExceeded& error) {
    throw BudgetExceeded(error.limit(), fmt::format("{}; until then {} had {}", error.what(),
                                                    a.name(), score_text(so_far)));
  }
  print(context.json ? views::match_json(context.game, a, b, result, listed)
                     : fmt::format("{} against {}, {}: {}\nElo {:+.0f}, error {:.0f} (95%)\n",
                                   a.name(), b.name(), context.game.name(), score_text(result),
                                   result.elo, result.elo_error));
  return done;
}

}  // namespace

Command match_command() {
  return {"match",
          "Games between two players, with the score and an Elo estimate",
          {{"A", "PLAYER", "The player whose score is given"},
           {"B", "PLAYER", "Its opponent"},
           {"--games", "N", "How many games (default 10)"},
           {"--list", "", "List each game's length and moves"},
           {"--no-swap", "", "A moves first in every game, not in every other one"},
           rewards_option()},
          {"match maxmin maxmin --games 10 --list", "match expectimax random --games 1000 --seed 1",
           "match alphabeta:4 epsilon:0.2 --game mnk:4,4,3"},
          run,
          true};
}

}  // namespace plywise::cli
