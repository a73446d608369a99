#include "support/gomoku.hpp"

#include <algorithm>

namespace plywise::test {

Game crowded_game(Random& random, std::string_view name, int stones, int box) {
  Game game(name);
  const Board board = game.board();
  const auto below = [&](int bound) {
    return static_cast<int>(random.below(static_cast<unsigned>(bound)));
  };
  const int side = std::min({box, board.width, board.height});
  const int corner = below(board.height - side + 1) * board.width + below(board.width - side + 1);
  for (int tries = 0; tries < 20 * stones && std::ssize(game.moves()) < stones; ++tries) {
    const int index = corner + below(side) * board.width + below(side);
    if (game.position()[static_cast<std::size_t>(index)] != '.') continue;
    game.play(board.squares[static_cast<std::size_t>(index)].name);
    if (game.outcome()) game.undo();
  }
  return game;
}

std::string any_gomoku(Random& random) {
  return pick(random,
              {"gomoku", "standard", "renju", "renju", "gomoku:22", "standard:20x7", "gomoku:6"});
}

bool wins_within(gomoku::Position& position, int plies) {
  if (plies < 1) return false;
  const auto moves = position.legal_moves();
  return std::any_of(moves.begin(), moves.end(), [&](gomoku::Point move) {
    position.play(move);
    const bool wins = loses_within(position, plies - 1);
    position.undo(move);
    return wins;
  });
}

bool loses_within(gomoku::Position& position, int plies) {
  if (position.winner()) return true;
  if (plies < 2 || position.is_over()) return false;
  const auto moves = position.legal_moves();
  return std::all_of(moves.begin(), moves.end(), [&](gomoku::Point move) {
    position.play(move);
    const bool loses = wins_within(position, plies - 1);
    position.undo(move);
    return loses;
  });
}

}  // namespace plywise::test
