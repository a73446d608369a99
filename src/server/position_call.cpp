// Everything that it takes to draw a position and to move in it.
#include <algorithm>
#include <array>

#include "api/records.hpp"
#include "games/kinarow/state.hpp"
#include "games/xiangqi/state.hpp"
#include "players/engine.hpp"
#include "server/call.hpp"
#include "server/game_json.hpp"

namespace plywise::server {
namespace {

/// Only a Xiangqi move, such as `h2e2`, names two squares.
Json squares_json(const std::string& move) {
  if (move.size() != 4) return {{"move", move}, {"from", nullptr}, {"to", move}};
  return {{"move", move}, {"from", move.substr(0, 2)}, {"to", move.substr(2)}};
}

Json square_json(const Square& square) {
  if (!square.owner) return {{"name", square.name}};
  return {{"name", square.name},
          {"owner", to_string(*square.owner)},
          {"piece", square.piece},
          {"character", square.character}};
}

Json board_json(const Board& board) {
  Json squares = Json::array();
  for (const Square& square : board.squares) squares.push_back(square_json(square));
  return {{"width", board.width},
          {"height", board.height},
          {"columns", board.column_names},
          {"rows", board.row_names},
          {"squares", std::move(squares)}};
}

/// One of each piece that a position may be set up with.
Json pieces_json(const Game& game) {
  std::vector<Square> pieces{{"", Side::first, "x"}, {"", Side::second, "o"}};
  if (family_of(game) == "xiangqi") {
    pieces.clear();
    const Board start = Game(game.name()).board();
    for (const char letter : std::string_view("KABNRCPkabnrcp")) {
      pieces.push_back(*std::find_if(start.squares.begin(), start.squares.end(),
                                     [&](const Square& at) { return at.piece[0] == letter; }));
    }
  }
  Json list = Json::array();
  for (const Square& piece : pieces) list.push_back(square_json(piece));
  return list;
}

Json checked_square(const Game& game, const Board& board) {
  if (family_of(game) != "xiangqi" || !detail::xiangqi_position(game, "check").is_in_check())
    return nullptr;
  const std::string_view general = game.to_move() == Side::first ? "K" : "k";
  return std::find_if(board.squares.begin(), board.squares.end(),
                      [&](const Square& square) { return square.piece == general; })
      ->name;
}

std::vector<std::string> players_of(const Game& game) {
  std::vector<std::string> players;
  for (int level = 1; level <= detail::top_level; ++level)
    players.push_back("engine:" + std::to_string(level));
  players.emplace_back("random");
  if (family_of(game) != "kinarow") return players;
  players.insert(players.end(), {"epsilon:0.3", "epsilon:0.1", "perfect", "minimax", "alphabeta",
                                 "maxmin", "rules", "expectimax"});
  if (game.name() == "tictactoe") players.emplace_back("shortcut");
  return players;
}

std::vector<std::string> formats_of(const Game& game) {
  if (family_of(game) == "gomoku") return {"sgf", "psq", "json", "txt"};
  if (family_of(game) == "xiangqi") return {"pgn", "json", "txt"};
  return {"json", "txt"};
}

}  // namespace

std::string_view family_of(const Game& game) {
  if (detail::is_kinarow(game)) return "kinarow";
  return game.name() == "xiangqi" ? "xiangqi" : "gomoku";
}

Json step_json(const Game& game, const std::string& move, std::string_view notation) {
  Json json = squares_json(move);
  json["text"] = game.spell(move, notation);
  json["side"] = to_string(game.to_move());
  return json;
}

Json steps_json(Game game, std::span<const std::string> moves, std::string_view notation) {
  Json steps = Json::array();
  for (const std::string& move : moves) {
    steps.push_back(step_json(game, move, notation));
    game.play(move);
  }
  return steps;
}

bool is_small(const Game& game) {
  constexpr std::size_t most_empty_cells = 25;
  return detail::is_kinarow(game) && game.legal_moves().size() <= most_empty_cells;
}

Json answer_position(Call& call) {
  const Game game = call.request.game();
  const Record record = detail::record_of(game);
  const Game start(record.game, {record.position, record.to_move});
  const Board board = game.board();

  Json json = views::about(game);
  json["family"] = family_of(game);
  json["start"] = {{"position", views::or_null(record.position)},
                   {"to_move", to_string(start.to_move())}};
  json["moves"] = steps_json(start, game.moves(), call.request.notation());
  json["board"] = board_json(board);
  Json& legal = json["legal"] = Json::array();
  for (const std::string& move : game.legal_moves()) legal.push_back(squares_json(move));
  json["forbidden"] = game.forbidden_moves();
  json["check"] = checked_square(game, board);
  json["outcome"] = views::outcome_json(game.outcome());
  json["small"] = is_small(game);
  json["pieces"] = pieces_json(game);
  json["players"] = players_of(game);
  json["formats"] = formats_of(game);
  return json;
}

}  // namespace plywise::server
