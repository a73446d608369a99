// Writes what fit_gomoku.py learns from: for each scored position of the shards that it is given,
// these 16-bit numbers.
//
//   result for the mover (-1, 0, 1), score, the number of candidate moves, which of them was played
//   for the mover and then the enemy: how often each pair of shapes crosses on an empty point
//   for each candidate: the mover's four shapes there, and the enemy's
#include <iostream>

#include "games/gomoku/engine/search_game.hpp"
#include "games/gomoku/engine/weights.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/gomoku/state.hpp"
#include "plywise/plywise.hpp"

namespace {

using namespace plywise;
using namespace plywise::gomoku;
using Numbers = std::vector<std::int16_t>;

void add_pair_counts(Numbers& row, const PatternBoard& board, Side side) {
  std::array<std::int16_t, pair_count> counts{};
  for (const Point point : board.variant().points()) {
    if (!board.is_empty(point)) continue;
    for (const std::size_t pair : pairs_of(shapes_in(board.shapes(side, point)))) ++counts[pair];
  }
  row.insert(row.end(), counts.begin(), counts.end());
}

/// Nothing for a position that the search never evaluates.
Numbers row_of(const Position& position, Point played, int result, int score) {
  const PatternBoard board(position);
  const search::Pressure pressure = SearchGame(position, {.uses_network = false}).pressure();
  if (pressure == search::Pressure::forced || plies_at_a_glance(board) != 0) return {};
  Numbers row{static_cast<std::int16_t>(result), static_cast<std::int16_t>(score), 0, -1};
  add_pair_counts(row, board, board.mover());
  add_pair_counts(row, board, board.enemy());
  static Experience no_experience;
  const Amounts amounts;
  MovePicker picker(board, {.pressure = pressure}, amounts, nullptr, no_experience);
  for (auto next = picker.next(); next && next->kind != search::Candidate::Kind::remote;
       next = picker.next()) {
    if (next->move == played) row[3] = row[2];
    ++row[2];
    for (const Side side : {board.mover(), board.enemy()}) {
      row.push_back(static_cast<std::int16_t>(board.shapes(side, next->move)));
    }
  }
  return row;
}

bool write_game(std::uint64_t /*number*/, const Record& record) {
  Position position = gomoku::position_of(Game(record.game));
  const std::string winner = record.tag("result").value_or("draw");
  for (const RecordedMove& move : record.moves) {
    const Point point = read_move(position, move.move);
    const int unless_drawn = winner == to_string(position.to_move()) ? 1 : -1;
    const Numbers row =
        move.score ? row_of(position, point, winner == "draw" ? 0 : unless_drawn, *move.score)
                   : Numbers();
    std::cout.write(reinterpret_cast<const char*>(row.data()), std::ssize(row) * 2);
    position.play(point);
  }
  return true;
}

}  // namespace

int main(int count, char** words) try {
  for (int index = 1; index < count; ++index) read_records(words[index], write_game);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
