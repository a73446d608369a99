// Writes what fit_xiangqi.py learns from: for each quiet, scored position of the shards that it is
// given, these 16-bit numbers.
//
//   the lambda-return, score, phase, winning chances of the mover and of the enemy
//   the engine's own evaluation: by the tables alone, and with the network
//   for the mover and then the enemy: 16 placements (-1 for a captured piece), and the activity
//
// Before them comes a line of JSON, with each feature's mirror image, each placement's kind, and
// the lead that scores 73%. `--weights FILE`, before the shards, names the weights of that
// evaluation.
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "feature_program.hpp"
#include "games/xiangqi/engine/endings.hpp"
#include "games/xiangqi/engine/evaluation.hpp"
#include "games/xiangqi/rules/notation.hpp"
#include "games/xiangqi/state.hpp"
#include "lambda_return.hpp"
#include "plywise/plywise.hpp"

namespace {

using namespace plywise;
using namespace plywise::xiangqi;

constexpr int score_scale = 390;

void write_layout() {
  std::vector<int> mirrors(feature_count);
  std::iota(mirrors.begin(), mirrors.end(), 0);
  std::vector<std::size_t> kinds(placement_count);
  for (Piece piece = 0; piece < 16; ++piece) {
    for (xiangqi::Square square = 0; square < square_count; ++square) {
      if (!can_stand(kind_of(piece), Side::first, square)) continue;
      const Feature feature = placement_feature(piece, square);
      mirrors[feature] = placement_feature(piece, square_at(8 - file_of(square), rank_of(square)));
      kinds[feature] = index_of(kind_of(piece));
    }
  }
  const nlohmann::json layout{{"mirrors", mirrors},
                              {"kinds", kinds},
                              {"per_side", 16 + Activity().size()},
                              {"scale", score_scale}};
  std::cout << layout << '\n';
}

void write_row(const Evaluation& evaluation, const xiangqi::Board& board, int worth, int score) {
  const Side mover = board.to_move();
  Attacks attacks;
  attacks.find(board);
  const Evaluation::Placements placed = evaluation.place(board);
  std::vector<std::int16_t> row;
  const auto put = [&](int number) {
    row.push_back(static_cast<std::int16_t>(std::clamp<int>(number, INT16_MIN, INT16_MAX)));
  };
  for (const int number : {worth, score, phase_of(board), winning_chances(board, mover),
                           winning_chances(board, other(mover))}) {
    put(number);
  }
  for (const bool uses_network : {false, true})
    put(evaluation.score(board, attacks, placed, uses_network));
  for (const Side side : {mover, other(mover)}) {
    for (Piece number = 0; number < 16; ++number) {
      const Piece piece = first_piece(side, Kind::general) + number;
      put(board.where(piece) == nowhere ? -1 : placement_feature(piece, board.where(piece)));
    }
    for (const Feature feature : activity_of(board, attacks, side)) put(feature);
  }
  std::cout.write(reinterpret_cast<const char*>(row.data()), std::ssize(row) * 2);
}

void write_game(const Evaluation& evaluation, const Record& record) {
  Position position = xiangqi::position_of(Game(record.game));
  const std::vector<int> worths = lambda_return(record, score_scale, 0.93);
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const RecordedMove& recorded = record.moves[ply];
    const Move move = read_move(position, recorded.move);
    // Otherwise the score tells of the search, or of the nearness of the move limit.
    const bool is_quiet = !position.is_in_check() && position.board().at(to_of(move)) == no_piece &&
                          position.quiet_plies() < 50 && position.plies_since_repeat(1) == 0;
    if (recorded.score && is_quiet)
      write_row(evaluation, position.board(), worths[ply], *recorded.score);
    position.play(move);
  }
}

}  // namespace

int main(int count, char** words) {
  return write_features(count, words, [](const std::optional<nn::Weights>& weights) {
    write_layout();
    return [evaluation = weights ? Evaluation(*weights) : *Evaluation::usual()](
               const Record& record) { write_game(evaluation, record); };
  });
}
