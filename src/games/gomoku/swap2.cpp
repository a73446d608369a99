#include "games/gomoku/swap2.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/gomoku/state.hpp"

namespace plywise::detail {
namespace {

/// A lead that is worth taking a side for.
constexpr int clear_lead = 120;

/// The one of `tries` openings that leaves the opponent least to choose between the sides.
template <class Propose>
std::vector<std::string> most_even(const Game& game, int tries, int percent, const Look& look,
                                   Propose propose) {
  std::vector<std::string> best;
  Rational least;
  for (int round = 0; round < tries; ++round) {
    const Game opened = propose(round);
    const Rational lead = abs(look(opened, 1, percent).score.value());
    if (round > 0 && lead >= least) continue;
    least = lead;
    best = opened.moves();
  }
  best.erase(best.begin(), best.begin() + std::ssize(game.moves()));
  return best;
}

Game random_moves(Game game, int plies, Random& random) {
  for (; plies > 0; --plies) {
    const auto legal = game.legal_moves();
    game.play(legal[random.below(legal.size())]);
    if (game.outcome()) game.undo();
  }
  return game;
}

}  // namespace

int swap2_stage(const Game& game) {
  gomoku_position(game, "Swap2");
  const std::string marks = game.position();
  const auto black = std::count(marks.begin(), marks.end(), 'x');
  const auto stones = black + std::count(marks.begin(), marks.end(), 'o');
  if ((stones != 0 && stones != 3 && stones != 5) || black != (stones + 1) / 2) {
    throw InputError(
        fmt::format("Swap2 has its choices after 0, 3 and 5 moves, and this board has {} stones, "
                    "{} of them black",
                    stones, black));
  }
  return static_cast<int>(stones);
}

std::vector<std::string> choose_swap2(const Game& game, const Look& look, Random& random) {
  const int stage = swap2_stage(game);
  if (stage == 0)
    return most_even(game, 12, 7, look, [&](int) { return random_opening(game, 3, random); });
  const BestMove reply = look(game, 1, stage == 3 ? 35 : 90);
  if (stage == 5 || abs(reply.score.value()) >= clear_lead) {
    return sgn(reply.score.value()) < 0 ? std::vector<std::string>() : std::vector{reply.move};
  }
  Game replied = game;
  replied.play(reply.move);
  const BestMove answers = look(replied, 5, 15);
  return most_even(game, static_cast<int>(answers.lines.size()), 8, look, [&](int round) {
    Game opened = replied;
    opened.play(answers.lines[static_cast<std::size_t>(round)].move);
    return opened;
  });
}

Game random_opening(Game game, int plies, Random& random) {
  const Board board = game.board();
  if (game.legal_moves().front().size() > 3)
    return random_moves(game, 2 * plies, random);  // Pieces move, and are not placed.
  const auto somewhere = [&](int side) {
    const int border = std::min(2, side / 2);
    return border + static_cast<int>(
                        random.below(static_cast<std::uint64_t>(std::max(1, side - 2 * border))));
  };
  const int column = somewhere(board.width);
  const int row = somewhere(board.height);
  std::vector<std::string> near;
  for (int index = 0; index < board.width * board.height; ++index) {
    if (std::abs(index % board.width - column) > 3 || std::abs(index / board.width - row) > 3)
      continue;
    near.push_back(board.squares[static_cast<std::size_t>(index)].name);
  }
  random.shuffle(near);
  for (const std::string& move : near) {
    const auto legal = game.legal_moves();
    if (plies == 0) break;
    if (std::find(legal.begin(), legal.end(), move) == legal.end()) continue;
    game.play(move);
    if (game.outcome()) {
      game.undo();
    } else {
      --plies;
    }
  }
  return game;
}

}  // namespace plywise::detail
