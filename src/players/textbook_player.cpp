#include "players/textbook_player.hpp"

#include <cstdlib>

#include "games/kinarow/engine/heuristics.hpp"
#include "games/kinarow/state.hpp"
#include "textbook/alphabeta.hpp"
#include "textbook/expectimax.hpp"
#include "textbook/maxmin.hpp"
#include "textbook/minimax.hpp"

namespace plywise::detail {
namespace {

using namespace kinarow;
using Search = textbook::Search<Position>;

textbook::Settings<Position> settings_for(const PlayerSpec& spec, const Geometry& geometry,
                                          const TextbookRequest& request) {
  textbook::Settings<Position> settings{
      .win_score = win_score(geometry),
      .rewards = spec.rewards,
      .depth = request.depth,
      .lead = open_line_lead,
      .lead_limit = static_cast<int>(geometry.lines().size()) + 1,
      .excluded = request.excluded,
      .observer = request.observer,
  };
  if (spec.method == Method::rules) settings.select = rule_moves;
  if (spec.method == Method::maxmin && request.seed) {
    settings.select = [order = cell_order(geometry, request.seed)](const Position& position) {
      return moves_in_order(position, order);
    };
  }
  return settings;
}

TextbookAnswer answer_with(const std::vector<Cell>& moves, const Position& position) {
  TextbookAnswer answer{moves.front(), {}, false};
  answer.line.pv = move_names(moves);
  answer.line.move = answer.line.pv.front();
  if (after(position, moves.front()).winner()) answer.line.mate = 1;
  return answer;
}

Search::Scored run(Method method, Search& search) {
  if (method == Method::maxmin) return textbook::max_search(search);
  if (method == Method::alphabeta || method == Method::solver) return textbook::alphabeta(search);
  return textbook::minimax(search);
}

}  // namespace

std::optional<TextbookAnswer> ask_textbook(const PlayerSpec& spec, const Position& position,
                                           const TextbookRequest& request, Worker& worker) {
  if (spec.method == Method::shortcut) {
    if (const auto cell = shortcut_move(position)) {
      return request.excluded.empty() ? std::optional(answer_with({*cell}, position))
                                      : std::nullopt;
    }
  }
  const auto settings = settings_for(spec, position.geometry(), request);
  Search search(position, settings, worker);
  if (search.moves().empty()) return std::nullopt;

  if (spec.method == Method::expectimax) {
    const Search::Expected line = textbook::expectimax(search);
    TextbookAnswer answer = answer_with(line.moves, position);
    answer.line.score = line.value.value(spec.rewards);
    answer.line.chances = line.value;
    answer.exact = !search.met_horizon();
    return answer;
  }

  const Search::Scored line = run(spec.method, search);
  TextbookAnswer answer = answer_with(line.moves, position);
  answer.line.score = fraction(line.value, textbook::point);
  const bool decided = std::abs(line.value) >= textbook::point;
  answer.exact = decided || !search.met_horizon();
  // Max-min does not know how far off its win is.
  if (decided && spec.method != Method::maxmin) {
    answer.line.mate = static_cast<int>(line.moves.size()) * (line.value > 0 ? 1 : -1);
  }
  return answer;
}

}  // namespace plywise::detail
