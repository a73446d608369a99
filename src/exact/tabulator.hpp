// Every position of a game with its values, for training.
#pragma once

#include "core/race.hpp"
#include "exact/best_reply.hpp"
#include "exact/layers.hpp"
#include "formats/table_writer.hpp"
#include "plywise/learning.hpp"

namespace plywise::exact {

/// The game must have been surveyed from its root.
template <Knowledge Game>
class Tabulator {
 public:
  using Position = typename Game::Position;

  Tabulator(Game& game, const Strategy<Position>& opponent, const TableOptions& options,
            Meter& meter)
      : game_(game), options_(options), meter_(meter), rewards_(in_lowest_terms(options.rewards)) {
    ask_ahead(opponent, game, {}, meter);
    for (const Side agent : {Side::first, Side::second})
      replies_[static_cast<std::size_t>(agent)] =
          game.best_reply({rewards_, agent, opponent, false}, meter.memory());
    if (options.test_share)
      test_below_ = Integer(*options.test_share * (Integer(1) << 32U)).get_ui();
  }

  /// Returns how many rows there were.
  std::uint64_t write(formats::TableWriter& writer) {
    Worker worker(meter_);
    std::uint64_t written = 0;
    std::vector<formats::TableRow> rows;  // kept, with the room that their texts have taken
    for (Layers layer(game_, options_.canonical, meter_.memory()); layer.size() > 0;
         layer.advance(worker)) {
      for (std::size_t from = 0; from < layer.size(); from += batch_size) {
        rows.resize(std::min(batch_size, layer.size() - from));
        share_out(meter_, rows.size(), [&](std::size_t index, Worker& helper) {
          fill(rows[index], layer[from + index], helper);
        });
        writer.write(rows);
        written += rows.size();
      }
    }
    writer.finish(worker);
    return written;
  }

 private:
  void fill(formats::TableRow& row, const Position& position, Worker& worker) {
    const Verdict verdict = game_.verdict(position, worker);
    const Position representative = game_.unpack(game_.representative(game_.pack(position)));
    const auto legal = position.legal_moves();
    BestReply<Position>& reply = *replies_[static_cast<std::size_t>(position.to_move())];
    // Copied and not moved, as it is slow to free what another thread allocated.
    row.position = std::string_view(Game::text_of(position));
    row.representative = std::string_view(Game::text_of(representative));
    row.to_move = position.to_move();
    row.result = verdict.result;
    row.plies = verdict.plies;
    row.best.clear();
    for (const Move move : legal.empty() ? legal : game_.keeping_moves(position, legal, worker))
      row.best.push_back(move);
    if (Game::table_cells(position) == 0) {
      row.move_names.clear();
      for (const Move move : legal) {
        row.move_names.resize(move);
        row.move_names.push_back(Game::name_of(position, move));
      }
    }
    const Rational value = reply.chances(position, worker).value(rewards_);
    row.value = value;
    row.is_test =
        test_below_ > 0 && Game::fingerprint(representative, options_.seed) >> 32U < test_below_;
    row.move_values.clear();
    if (!options_.move_values) return;
    for (const Move move : legal)
      row.move_values.emplace_back(move,
                                   reply.chances(after(position, move), worker).value(rewards_));
  }

  Game& game_;
  const TableOptions& options_;
  Meter& meter_;
  Rewards rewards_;
  std::array<std::unique_ptr<BestReply<Position>>, 2> replies_;
  std::uint64_t test_below_ = 0;
};

}  // namespace plywise::exact
