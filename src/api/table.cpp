#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/call.hpp"
#include "core/chances.hpp"
#include "core/race.hpp"
#include "games/kinarow/solver/ask_ahead.hpp"
#include "games/kinarow/solver/best_reply.hpp"
#include "games/kinarow/solver/layers.hpp"
#include "games/kinarow/state.hpp"
#include "games/kinarow/table_writer.hpp"
#include "players/strategies.hpp"
#include "plywise/learning.hpp"

namespace plywise {
namespace {

using namespace kinarow;
using formats::TableRow;

class RowMaker {
 public:
  RowMaker(const Position& root, const TableOptions& options, Meter& meter)
      : options_(options),
        rewards_(in_lowest_terms(options.rewards)),
        oracle_(root.geometry(), meter.memory()),
        classes_(root.geometry(), root.geometry().symmetries()) {
    const int plies = size_of(root.empty());
    const Strategy opponent =
        detail::strategy_of(options.opponent.spec(), oracle_, plies, std::nullopt, meter);
    ask_ahead(opponent, root, {}, meter);
    for (const Side agent : {Side::first, Side::second}) {
      replies_[static_cast<std::size_t>(agent)] =
          BestReply::make(oracle_, {rewards_, agent, opponent, false}, plies, meter.memory());
    }
    if (options.test_share)
      test_below_ = Integer(*options.test_share * (Integer(1) << 32U)).get_ui();
  }

  void fill(TableRow& row, Worker& worker) {
    const Position& position = row.position;
    const exact::Verdict verdict = oracle_.verdict(position, worker);
    row.result = verdict.result;
    row.plies = verdict.plies;
    if (!position.is_over()) row.best = oracle_.keeping_moves(position, position.empty(), worker);

    BestReply& reply = *replies_[static_cast<std::size_t>(position.to_move())];
    row.value = reply.chances(position, worker).value(rewards_);
    for (const Cell cell : options_.move_values ? position.legal_moves() : Cells(0)) {
      row.move_values.push_back(reply.chances(after(position, cell), worker).value(rewards_));
    }
    row.representative = classes_.least_image(position.stones());
    row.is_test = draw_for(row.representative) < test_below_;
  }

 private:
  /// 32 bits that depend on the class and the seed alone. A saved split relies on them never
  /// changing.
  [[nodiscard]] std::uint64_t draw_for(Stones stones) const {
    return mixed(mixed(mixed(options_.seed) + stones.mover) + stones.enemy) >> 32U;
  }

  const TableOptions& options_;
  Rewards rewards_;
  Oracle oracle_;
  KeyMaker classes_;
  std::array<std::unique_ptr<BestReply>, 2> replies_;
  std::uint64_t test_below_ = 0;
};

}  // namespace

std::uint64_t write_table(const Game& start, const std::string& path, const TableOptions& options,
                          const Budget& budget) {
  if (options.test_share && (*options.test_share < 0 || *options.test_share > 1)) {
    throw InputError(
        fmt::format("the test share must be from 0 to 1, not {}", to_decimal(*options.test_share)));
  }
  const Position& root = detail::kinarow_position(start);
  const auto writer = formats::TableWriter::open(
      path, options.format, root.geometry(), {options.move_values, options.test_share.has_value()});
  detail::Call call(budget);
  RowMaker maker(root, options, call.meter);
  Worker worker(call.meter);
  std::uint64_t written = 0;
  for (Layers layer(root, options.canonical, call.memory); layer.size() > 0;
       layer.advance(worker)) {
    for (std::size_t from = 0; from < layer.size(); from += batch_size) {
      std::vector<TableRow> rows;
      rows.reserve(std::min(batch_size, layer.size() - from));
      while (rows.size() < batch_size && from + rows.size() < layer.size())
        rows.push_back({layer[from + rows.size()]});
      share_out(call.meter, rows.size(),
                [&](std::size_t index, Worker& helper) { maker.fill(rows[index], helper); });
      writer->write(rows);
      written += rows.size();
    }
  }
  writer->finish(worker);
  return written;
}

}  // namespace plywise
