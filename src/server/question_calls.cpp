// The calls that put one question to the library, and answer as the command of that name does.
#include <climits>

#include "players/player_spec.hpp"
#include "server/call.hpp"
#include "server/game_json.hpp"
#include "views/json_view.hpp"

namespace plywise::server {

Json answer_move(Call& call) {
  const Request& request = call.request;
  const Game game = request.game();
  const Player player = request.player("player", default_player(game), call.interface.uploads);
  BestOptions options{.in_game = true};
  std::optional<std::chrono::milliseconds> time;
  // A player that cannot estimate would have no move when its time ran out.
  if (player.spec().is_engine() || player.spec().searches()) {
    time = request.time("time_ms");
    if (const auto left = request.time("clock_ms")) {
      options.clock = {*left, request.time("increment_ms").value_or(std::chrono::milliseconds())};
    } else if (!time) {
      time = std::chrono::seconds(1);
    }
  }
  Mover mover(player, request.number("seed", 0, INT_MAX));
  return step_json(game, mover.think(game, options, call.budget(time)).move, request.notation());
}

Json answer_solve(Call& call) {
  const Game game = call.request.game();
  const Solution solution = solve(game, call.budget(call.request.time("time_ms")));
  return Json::parse(views::solution_json(game, solution));
}

Json answer_expect(Call& call) {
  const Request& request = call.request;
  const Game game = request.game();
  const ExpectOptions options{request.rewards(), request.side("agent"),
                              request.player("opponent", "random", call.interface.uploads),
                              request.flag("never_lose")};
  const Expectation expectation = expect(game, options, call.budget(request.time("time_ms")));
  return Json::parse(views::expectation_json(game, options, expectation));
}

Json answer_grade(Call& call) {
  const Request& request = call.request;
  Uploads& uploads = call.interface.uploads;
  const Grade result =
      grade(request.game(), request.player("player", "random", uploads),
            {request.rewards(), request.player("opponent", "random", uploads)}, call.budget());
  Json json = Json::parse(views::grade_json(result));
  json["html"] = report_html(result);
  return json;
}

}  // namespace plywise::server
