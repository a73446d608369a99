// The table of solved positions as CSV, JSON Lines or .npz. docs/tables.md describes the columns.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/meter.hpp"
#include "games/kinarow/rules/position.hpp"

namespace plywise::formats {

constexpr int table_version = 1;

struct TableRow {
  kinarow::Position position;
  /// The same position for every member of its symmetry class.
  kinarow::Stones representative{};
  Result result = Result::draw;
  std::optional<int> plies{};
  kinarow::Mask best = 0;
  Rational value{};
  std::vector<Rational> move_values{};  // of the legal moves, in rising order
  bool is_test = false;
};

struct TableColumns {
  bool move_values;
  bool split;
};

/// Everything here throws InputError if the file cannot be written.
class TableWriter {
 public:
  static std::unique_ptr<TableWriter> open(const std::string& path,
                                           const std::optional<std::string>& format,
                                           const kinarow::Geometry& geometry, TableColumns columns);

  virtual ~TableWriter() = default;
  virtual void write(std::span<const TableRow> rows) = 0;
  /// Until this succeeds, any old file stays as it was.
  virtual void finish(Worker& worker) = 0;
};

std::unique_ptr<TableWriter> open_npz_table(const std::string& path,
                                            const kinarow::Geometry& geometry,
                                            TableColumns columns);

/// The nearest double.
double to_double(const Rational& number);

}  // namespace plywise::formats
