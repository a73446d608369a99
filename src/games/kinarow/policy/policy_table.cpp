#include "games/kinarow/policy/policy_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/text.hpp"
#include "games/kinarow/policy/settle.hpp"
#include "games/kinarow/rules/notation.hpp"

namespace plywise::formats {

using namespace kinarow;

namespace {

InputError conflict(const Rows& rows, const Row& row, const Row& earlier) {
  return rows.error_at(
      row.place, fmt::format("the board {} has something else at {} {}",
                             write_board(position_of(rows, row)), rows.place_name, earlier.place));
}

/// The values of all the rows for one board. Throws InputError if two of them disagree.
CellValues merged_values(const Rows& rows, std::span<const Row> group, const Numbering& numbering,
                         bool are_moves) {
  CellValues merged = no_values();
  for (const Row& row : group) {
    CellValues values = no_values();
    if (const auto stray = spread(rows, row, numbering, values)) {
      throw rows.error_at(row.place, fmt::format("the board {} has the action {}, which is no cell",
                                                 write_board(position_of(rows, row)), *stray));
    }
    for (Cell cell = 0; cell < rows.geometry.cells(); ++cell) {
      const bool known = !std::isnan(merged[cell]);
      if (are_moves && &row != &group.front() && known == std::isnan(values[cell]))
        throw conflict(rows, row, group.front());
      if (std::isnan(values[cell])) continue;
      if (known && merged[cell] != values[cell]) throw conflict(rows, row, group.front());
      merged[cell] = values[cell];
    }
  }
  return merged;
}

/// The same for rows that value the board itself.
double merged_value(const Rows& rows, std::span<const Row> group) {
  const auto value_of = [&](const Row& row) {
    return row.count == 0 ? std::nan("") : rows.values[row.first];
  };
  const double value = value_of(group.front());
  for (const Row& row : group) {
    if (value_of(row) != value && !(std::isnan(value) && std::isnan(value_of(row))))
      throw conflict(rows, row, group.front());
  }
  return value;
}

}  // namespace

PolicyTable::PolicyTable(Rows& rows, MemoryAccount& memory)
    : covers_every_board_(rows.is_array),
      entries_(&memory),
      weights_(&memory),
      picker_(settle(rows, Reading(rows.options))) {
  add_entries(rows);
  if (entries_.empty()) throw InputError("it has no move or value for any unfinished board");
  describe(rows);
  if (rows.options.symmetric) add_mirror_images(rows.geometry);
  notes_ = std::move(rows.notes);
}

Picker PolicyTable::settle(Rows& rows, const Reading& reading) {
  if (rows.rows.empty()) {
    throw InputError(
        rows.is_array ? "every row of the array has one value throughout; it plays as random does"
                      : fmt::format("it holds no board of {} (--game sets another size)",
                                    rows.geometry.name()));
  }
  settle_key_numbers(rows);
  const Colours colours = settle_coding(rows, reading);
  kind_ = settle_entries(rows, reading);
  starts_ = settle_turns(rows, reading, colours, kind_);
  Numbering numbering = settle_numbering(rows, reading, kind_);
  const ValuesFor values_for = settle_values_for(rows, reading, kind_, numbering);
  // A move that a list leaves out is not played, whatever a missing value counts as.
  const bool fills_values = reading.missing == Missing::value && kind_ != Entries::moves;
  const Missing missing =
      reading.missing == Missing::value && !fills_values ? Missing::tie : reading.missing;
  return {std::move(numbering), kind_ == Entries::probabilities, values_for, reading.ties, missing,
          reading.missing_value};
}

void PolicyTable::add_entries(Rows& rows) {
  const auto board_of = [](const Row& row) {
    const bool x_moves = row.turn == Side::first;
    return Board{row.planes[x_moves ? 0 : 1], row.planes[x_moves ? 1 : 0], row.turn.value()};
  };
  std::size_t comparisons = 0;
  std::sort(rows.rows.begin(), rows.rows.end(), [&](const Row& a, const Row& b) {
    if (++comparisons % 64 == 0) rows.worker.visit();
    return std::pair(board_of(a), a.place) < std::pair(board_of(b), b.place);
  });
  for (std::span<const Row> rest = rows.rows; !rest.empty(); rows.worker.visit()) {
    const Board board = board_of(rest.front());
    const auto end = std::find_if(rest.begin(), rest.end(),
                                  [&](const Row& row) { return board_of(row) != board; });
    const std::span<const Row> group(rest.begin(), end);
    rest = rest.subspan(group.size());

    const Position position = position_of(rows, group.front());
    if (kind_ != Entries::board_values) {
      if (!position.is_over()) add_actions(rows, group, position);
      continue;
    }
    const double value = merged_value(rows, group);
    if (std::isnan(value)) continue;
    for (const Side side : {Side::first, Side::second}) {
      double& best = best_values_[static_cast<std::size_t>(side)];
      best = picker_.maximises(side) ? std::max({best, value, 1.0}) : std::min({best, value, -1.0});
    }
    add_entry(board, {}, value);
  }
}

void PolicyTable::add_actions(const Rows& rows, std::span<const Row> group,
                              const Position& position) {
  const CellValues values = merged_values(rows, group, picker_.numbering, kind_ == Entries::moves);
  const auto refuse = [&](std::string_view why) {
    return rows.error_at(group.front().place,
                         fmt::format("on the board {}, {}", write_board(position), why));
  };
  Mask given = 0;
  for (Cell cell = 0; cell < rows.geometry.cells(); ++cell)
    given |= std::isnan(values[cell]) ? 0 : bit(cell);
  if (const Mask illegal = given & ~position.empty(); illegal != 0 && kind_ == Entries::moves) {
    throw refuse(fmt::format(
        "its move, cell {}, is taken; check --action-order, or --entries if these are not moves",
        lowest(illegal)));
  }
  Picked picked;
  try {
    picked = picker_.pick(values, position.empty(), position.to_move());
  } catch (const InputError& error) {
    throw refuse(error.what());
  }
  if (picked.moves == 0) return;
  if ((position.empty() & ~given) != 0) ++partial_boards_;
  add_entry({position.stones().mover, position.stones().enemy, position.to_move()}, picked, 0);
}

void PolicyTable::add_entry(const Board& board, const Picked& picked, double value) {
  weights_.insert(weights_.end(), picked.weights.begin(), picked.weights.end());
  entries_.push_back({board, picked.moves, value, picked.weights.empty() ? 0 : weights_.size()});
}

void PolicyTable::add_mirror_images(const Geometry& geometry) {
  const std::size_t originals = entries_.size();
  for (std::size_t index = 0; index < originals; ++index) {
    for (const Permutation& symmetry : std::span(geometry.symmetries()).subspan(1)) {
      const Entry entry = entries_[index];
      Picked picked{permuted(entry.moves, symmetry), {}};
      picked.weights.resize(weights_of(entry).size());
      auto cell = Cells(entry.moves).begin();
      for (const std::uint64_t weight : weights_of(entry)) {
        picked.weights[Cells(picked.moves & (bit(symmetry[*cell]) - 1)).size()] = weight;
        ++cell;
      }
      add_entry({permuted(entry.board.mover, symmetry), permuted(entry.board.enemy, symmetry),
                 entry.board.turn},
                picked, entry.value);
    }
  }
  // Of equal boards the first is kept, so one that the file has wins over any image.
  std::stable_sort(entries_.begin(), entries_.end(),
                   [](const Entry& a, const Entry& b) { return a.board < b.board; });
  entries_.erase(std::unique(entries_.begin(), entries_.end(),
                             [](const Entry& a, const Entry& b) { return a.board == b.board; }),
                 entries_.end());
}

void PolicyTable::describe(Rows& rows) const {
  constexpr std::array<std::string_view, 4> kinds{
      "values for actions, of which the best legal one is played", "probabilities for actions",
      "the moves to play", "one value each, and the move to the best board is played"};
  rows.notes.insert(rows.notes.begin(), fmt::format("{} with {}", counted(entries_.size(), "board"),
                                                    kinds[static_cast<std::size_t>(kind_)]));
  if (kind_ == Entries::action_values && partial_boards_ > 0 && picker_.missing != Missing::value) {
    rows.note(fmt::format(
        "on {} some legal actions have no value, and are not played; --missing 0 counts them as 0",
        counted(partial_boards_, "board")));
  }
  if (kind_ == Entries::board_values && !covers_every_board_ && picker_.missing == Missing::tie) {
    rows.note(
        "a missing board counts as 0, or as the best value once it is won; --missing says "
        "otherwise");
  }
}

const PolicyTable::Entry* PolicyTable::find(const Board& board) const {
  const auto found =
      std::lower_bound(entries_.begin(), entries_.end(), board,
                       [](const Entry& entry, const Board& b) { return entry.board < b; });
  return found != entries_.end() && found->board == board ? &*found : nullptr;
}

std::span<const std::uint64_t> PolicyTable::weights_of(const Entry& entry) const {
  return std::span(weights_)
      .first(entry.weights_end)
      .last(entry.weights_end == 0 ? 0 : Cells(entry.moves).size());
}

PolicyTable::Choice PolicyTable::choose(const Position& position) const {
  const Side turn = starts_ ? own_colour(position, *starts_) : position.to_move();
  if (kind_ == Entries::board_values) return choose_by_boards(position, turn);
  if (const Entry* entry = find({position.stones().mover, position.stones().enemy, turn})) {
    return {Cells(entry->moves), weights_of(*entry), false};
  }
  if (covers_every_board_ && kind_ != Entries::moves)
    return {Cells(picker_.break_ties(position.empty(), picker_.ties))};
  return {Cells(picker_.fallback(position)), {}, true};
}

PolicyTable::Choice PolicyTable::choose_by_boards(const Position& position, Side turn) const {
  CellValues values;
  bool missing = false;
  bool needs_default = false;
  for (const Cell cell : position.legal_moves()) {
    const Position next = after(position, cell);
    if (const Entry* entry = find({next.stones().mover, next.stones().enemy, other(turn)})) {
      values[cell] = entry->value;
      continue;
    }
    values[cell] =
        next.winner() ? best_values_[static_cast<std::size_t>(turn)] : picker_.missing_value;
    missing = true;
    needs_default = needs_default || !next.is_over();
  }
  const bool gives_up =
      needs_default && picker_.missing != Missing::tie && picker_.missing != Missing::value;
  return {Cells(gives_up ? picker_.fallback(position)
                         : picker_.pick(values, position.empty(), turn).moves),
          {},
          missing};
}

}  // namespace plywise::formats
