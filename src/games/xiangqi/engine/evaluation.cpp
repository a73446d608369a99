#include "games/xiangqi/engine/evaluation.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "games/xiangqi/engine/endings.hpp"
#include "platform/vectors.hpp"

namespace plywise::xiangqi {
namespace {

/// The tables are in these parts of a point.
constexpr int table_scale = 8;

nn::Network network_of(const nn::Weights& weights, nn::Kernel kernel) {
  if (weights.game() != "xiangqi")
    throw InputError(fmt::format("the weights are for {}, not xiangqi", quote(weights.game())));
  // The rows may end before the later groups of relations.
  const std::size_t rows = std::clamp(weights.size_of("rows") / nn::width,
                                      first_feature_of(static_cast<std::size_t>(Relation::partner)),
                                      network_feature_count);
  nn::Network network = weights.version() == 1 ? nn::Network(weights, feature_count, 1, kernel)
                                               : nn::Network(weights, rows, bucket_count, kernel);
  network.extend(network_feature_count, bucket_count);
  return network;
}

}  // namespace

Evaluation::Evaluation(const nn::Weights& weights, nn::Kernel kernel)
    : network_(network_of(weights, kernel)) {
  if (PriorNetwork::is_in(weights)) priors_.emplace(weights);
  const auto numbers = weights.array("tables", 4 * feature_count, INT16_MAX);
  for (std::size_t index = 0; index < numbers.size(); index += 4)
    worths_.push_back(
        Worth{numbers[index], numbers[index + 1], numbers[index + 2], numbers[index + 3]});
}

std::shared_ptr<const Evaluation> Evaluation::usual() {
  static const auto shipped = std::make_shared<const Evaluation>(nn::Weights(shipped_weights()));
  return shipped;
}

Evaluation::Placements Evaluation::place(const Board& board) const {
  Placements placed{};
  for_each_bit(board.pieces(), [&](Piece piece) {
    const Feature feature = placement_feature(piece, board.where(piece));
    Placement& own = placed[index_of(side_of(piece))];
    own.rows.set(own.rows, network_.row(feature), {});
    own.worth += worths_[feature];
  });
  return placed;
}

void Evaluation::move(const Board& board, Move move, const Placements& before,
                      Placements& after) const {
  const auto exchange = [&](Side side, const nn::Row& entered, Feature left, Worth gained) {
    const Placement& old = before[index_of(side)];
    after[index_of(side)].rows.set(old.rows, entered, network_.row(left));
    after[index_of(side)].worth = old.worth + gained - worths_[left];
  };
  const Piece piece = board.at(from_of(move));
  const Side side = side_of(piece);
  const Feature entered = placement_feature(piece, to_of(move));
  exchange(side, network_.row(entered), placement_feature(piece, from_of(move)), worths_[entered]);

  static constexpr nn::Row nothing;
  if (const Piece victim = board.at(to_of(move)); victim != no_piece) {
    exchange(other(side), nothing, placement_feature(victim, to_of(move)), Worth{});
  } else {
    after[index_of(other(side))] = before[index_of(other(side))];
  }
}

int Evaluation::score(const Board& board, const Attacks& attacks, const Placements& placed,
                      bool uses_network) const {
  return with_avx2([&] { return add_up(board, attacks, placed, uses_network); });
}

int Evaluation::add_up(const Board& board, const Attacks& attacks, const Placements& placed,
                       bool uses_network) const {
  const Side side = board.to_move();
  const Placement& mover = placed[index_of(side)];
  const Placement& enemy = placed[index_of(other(side))];
  FeatureRoom moving;
  FeatureRoom waiting;
  Feature* const after_moving = write_activity(board, attacks, side, moving.data());
  Feature* const after_waiting = write_activity(board, attacks, other(side), waiting.data());

  Worth own = mover.worth;
  Worth theirs = enemy.worth;
#pragma GCC unroll 4
  for (std::size_t index = 0; index < activity_count; ++index) {
    own += worths_[moving[index]];
    theirs += worths_[waiting[index]];
  }
  constexpr int finer = nn::Network::output_scale / table_scale;
  nn::Output lead{(own[0] - theirs[2]) * finer, (own[1] - theirs[3]) * finer};
  if (uses_network && !is_drawn_ending(board)) {
    const nn::Output more = network_.run(
        {mover.rows, {moving.data(), write_relations(board, attacks, side, after_moving)}},
        {enemy.rows, {waiting.data(), write_relations(board, attacks, other(side), after_waiting)}},
        bucket_of(board));
    lead = {lead.early + more.early, lead.late + more.late};
  }
  const int phase = phase_of(board);
  const int blended =
      (lead.early * phase + lead.late * (16 - phase)) / (16 * nn::Network::output_scale);
  return blended * winning_chances(board, blended > 0 ? side : other(side)) / 16;
}

}  // namespace plywise::xiangqi
