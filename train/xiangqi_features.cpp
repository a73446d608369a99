// Writes what fit_xiangqi.py learns from: for each quiet, scored position of the shards that it is
// given, these 16-bit numbers.
//
//   the lambda-return, score, phase, bucket, winning chances of the mover and of the enemy
//   with `--weights FILE`, before the shards: their score by the tables alone, and with the network
//   for the mover and then the enemy: its placements, activity and relations, and then -1 up to
//   their most
//
// Before them comes a line of JSON, with the mirror image of each feature that the tables have,
// each placement's kind, the digits of the relations, the number of buckets, and the lead that
// scores 73%.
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
/// Few positions have more, and those are left out.
constexpr std::size_t per_side = 120;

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
  const nlohmann::json layout{{"mirrors", mirrors},           {"kinds", kinds},
                              {"relations", relation_digits}, {"buckets", bucket_count},
                              {"per_side", per_side},         {"scale", score_scale}};
  std::cout << layout << '\n';
}

void write_row(const std::optional<Evaluation>& evaluation, const xiangqi::Board& board, int worth,
               int score) {
  const Side mover = board.to_move();
  Attacks attacks;
  attacks.find(board);
  std::vector<std::int16_t> row;
  row.reserve(3 * per_side);
  const auto put = [&](int number) {
    row.push_back(static_cast<std::int16_t>(std::clamp<int>(number, INT16_MIN, INT16_MAX)));
  };
  for (const int number : {worth, score, phase_of(board), static_cast<int>(bucket_of(board)),
                           winning_chances(board, mover), winning_chances(board, other(mover))}) {
    put(number);
  }
  for (const bool uses_network : {false, true})
    put(evaluation ? evaluation->score(board, attacks, evaluation->place(board), uses_network) : 0);
  for (const Side side : {mover, other(mover)}) {
    FeatureRoom features;
    Feature* end = features.data();
    for_each_bit(board.pieces() & pieces_of(side),
                 [&](Piece piece) { *end++ = placement_feature(piece, board.where(piece)); });
    end = write_relations(board, attacks, side, write_activity(board, attacks, side, end));
    const std::span written(features.data(), end);
    if (written.size() > per_side) return;
    row.insert(row.end(), written.begin(), written.end());
    row.insert(row.end(), per_side - written.size(), -1);
  }
  std::cout.write(reinterpret_cast<const char*>(row.data()), std::ssize(row) * 2);
}

void write_game(const std::optional<Evaluation>& evaluation, const Record& record) {
  Position position = xiangqi::position_of(Game(record.game));
  const std::vector<int> worths = lambda_return(record, score_scale, 0.93);
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const RecordedMove& recorded = record.moves[ply];
    const Move move = read_move(position, recorded.move);
    // Otherwise the score tells of the search, or of the nearness of the move limit.
    const bool is_quiet = !position.is_in_check() && position.board().at(to_of(move)) == no_piece &&
                          position.quiet_plies() < 50 && position.plies_since_repeat(1) == 0;
    if (recorded.score && is_quiet && !is_drawn_ending(position.board()))
      write_row(evaluation, position.board(), worths[ply], *recorded.score);
    position.play(move);
  }
}

}  // namespace

int main(int count, char** words) {
  return write_features(count, words, [](const std::optional<nn::Weights>& weights) {
    write_layout();
    std::optional<Evaluation> evaluation;
    if (weights) evaluation.emplace(*weights);
    return [evaluation](const Record& record) { write_game(evaluation, record); };
  });
}
