// A policy file's entries as written, whatever its format. What they mean is settled afterwards,
// from all of them together.
#pragma once

#include <array>
#include <limits>
#include <string>
#include <vector>

#include "core/meter.hpp"
#include "games/kinarow/policy/key.hpp"
#include "games/kinarow/policy/reading.hpp"

namespace plywise::formats {

/// The label of a number that has none.
constexpr std::int16_t unlabelled = std::numeric_limits<std::int16_t>::min();

struct Row {
  /// The cells with the file's second and third symbols; later, those of X and O.
  std::array<kinarow::Mask, 2> planes;
  std::size_t first;  // where its numbers begin
  std::uint32_t place;
  std::optional<std::int16_t> key_number;
  std::optional<std::int16_t> turn_number;
  std::uint8_t count;
  std::optional<Side> turn;
};

/// What follows a key: numbers, each perhaps labelled with an action.
struct Payload {
  void add(double value, int label = unlabelled);

  FixedList<double, kinarow::most_cells + 2> values;
  FixedList<std::int16_t, kinarow::most_cells + 2> labels;
};

struct Rows {
  Rows(const kinarow::Geometry& board, const PolicyOptions& given, MemoryAccount& account,
       Worker& counter)
      : geometry(board),
        options(given),
        keys(board, given.index_order.has_value()),
        memory(account),
        worker(counter),
        rows(&account),
        values(&account),
        labels(&account) {}

  /// Throws InputError for a fourth kind of cell.
  void add(const EntryKey& key, const Payload& payload, std::size_t place,
           std::optional<int> turn_number = {});

  [[nodiscard]] std::span<const double> values_of(const Row& row) const {
    return std::span(values).subspan(row.first, row.count);
  }
  [[nodiscard]] bool is_labelled(const Row& row) const {
    return row.count > 0 && labels[row.first] != unlabelled;
  }

  /// Adds a note, unless it is there already.
  void note(const std::string& text);

  /// An error at a line, an entry or a row, as the format counts them.
  [[nodiscard]] InputError error_at(std::size_t place, std::string_view what) const;

  const kinarow::Geometry& geometry;
  PolicyOptions options;  // a file may state some of its own
  KeyReader keys;
  MemoryAccount& memory;
  Worker& worker;

  std::pmr::vector<Row> rows;
  std::pmr::vector<double> values;
  std::pmr::vector<std::int16_t> labels;
  std::vector<double> symbols;
  std::vector<std::string> notes;

  std::string place_name = "entry";
  /// What the names of the columns say.
  std::optional<Entries> named_entries;
  bool named_values = false;
  /// Whether some row's numbers were separate fields, and not one list.
  bool has_separate_fields = false;
  /// An array has a row for every board. Those with one value throughout are not kept.
  bool is_array = false;
  bool has_decimal_point = false;
  bool has_decimal_comma = false;
};

}  // namespace plywise::formats
