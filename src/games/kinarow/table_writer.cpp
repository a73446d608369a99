#include "games/kinarow/table_writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>

#include "core/text.hpp"
#include "games/kinarow/rules/notation.hpp"
#include "platform/files.hpp"

namespace plywise::formats {
namespace {

using namespace kinarow;

std::string class_of(const TableRow& row) {
  return write_board({row.position.geometry(), row.representative, row.position.to_move()});
}

std::string list_of(Mask cells, std::string_view before, std::string_view after,
                    std::string_view between) {
  std::string text;
  for (const Cell cell : Cells(cells)) {
    text.append(text.empty() ? "" : between)
        .append(before)
        .append(std::to_string(cell))
        .append(after);
  }
  return text;
}

class TextTable : public TableWriter {
 public:
  TextTable(const std::string& path, TableColumns columns) : file_(path), columns_(columns) {}

  void write(std::span<const TableRow> rows) final {
    std::string text;
    for (const TableRow& row : rows) add_row(text, row);
    put(text);
  }

  void finish(Worker& /*worker*/) final { file_.commit(); }

 protected:
  virtual void add_row(std::string& text, const TableRow& row) const = 0;

  void put(const std::string& text) {
    file_.stream() << text;
    file_.check();
  }
  [[nodiscard]] TableColumns columns() const { return columns_; }

 private:
  OutputFile file_;
  TableColumns columns_;
};

// A spreadsheet reads 1/2 as a date and -1/2 as a formula, so a fraction takes two columns.
class CsvTable final : public TextTable {
 public:
  CsvTable(const std::string& path, const Geometry& geometry, TableColumns wanted)
      : TextTable(path, wanted) {
    std::string names =
        "position,to_move,result,plies,best,value,value_numerator,value_denominator,class";
    for (Cell cell = 0; wanted.move_values && cell < geometry.cells(); ++cell)
      names += fmt::format(",q{}", cell);
    put(names + (wanted.split ? ",split" : "") + ",version\n");
  }

 private:
  void add_row(std::string& text, const TableRow& row) const override {
    const auto out = std::back_inserter(text);
    fmt::format_to(out, "{},{},{},{},{},{},{},{},{}", write_board(row.position),
                   to_string(row.position.to_move()), to_string(row.result),
                   row.plies ? std::to_string(*row.plies) : "", list_of(row.best, "", "", " "),
                   to_double(row.value), row.value.get_num().get_str(),
                   row.value.get_den().get_str(), class_of(row));
    auto value = row.move_values.begin();
    for (Cell cell = 0; columns().move_values && cell < row.position.geometry().cells(); ++cell) {
      text += ',';
      if (!row.position.is_over() && has(row.position.empty(), cell))
        fmt::format_to(out, "{}", to_double(*value++));
    }
    if (columns().split) text += row.is_test ? ",test" : ",train";
    fmt::format_to(out, ",{}\n", table_version);
  }
};

class JsonLinesTable final : public TextTable {
 public:
  using TextTable::TextTable;

 private:
  void add_row(std::string& text, const TableRow& row) const override {
    const auto out = std::back_inserter(text);
    fmt::format_to(
        out,
        R"({{"position":"{}","to_move":"{}","result":"{}","plies":{},"best":[{}],"value":"{}","class":"{}")",
        write_board(row.position), to_string(row.position.to_move()), to_string(row.result),
        row.plies ? std::to_string(*row.plies) : "null", list_of(row.best, "\"", "\"", ","),
        row.value.get_str(), class_of(row));
    if (columns().move_values) {
      std::vector<std::string> pairs;
      for (const Cell cell : row.position.legal_moves()) {
        pairs.push_back(fmt::format(R"("{}":"{}")", cell, row.move_values[pairs.size()].get_str()));
      }
      fmt::format_to(out, R"(,"move_values":{{{}}})", fmt::join(pairs, ","));
    }
    if (columns().split) fmt::format_to(out, R"(,"split":"{}")", row.is_test ? "test" : "train");
    fmt::format_to(out, ",\"version\":{}}}\n", table_version);
  }
};

}  // namespace

double to_double(const Rational& number) {
  constexpr std::size_t exact_bits = 53;
  if (mpz_sizeinbase(number.get_num_mpz_t(), 2) <= exact_bits &&
      mpz_sizeinbase(number.get_den_mpz_t(), 2) <= exact_bits) {
    return number.get_num().get_d() / number.get_den().get_d();
  }
  const double toward_zero = number.get_d();
  const double beyond = std::nextafter(toward_zero, sgn(number) * HUGE_VAL);
  if (!std::isfinite(beyond)) return toward_zero;
  return abs(number - toward_zero) <= abs(beyond - number) ? toward_zero : beyond;
}

std::unique_ptr<TableWriter> TableWriter::open(const std::string& path,
                                               const std::optional<std::string>& format,
                                               const Geometry& geometry, TableColumns columns) {
  const std::string kind =
      lower_case(format.value_or(path == "-" ? "csv" : path.substr(path.rfind('.') + 1)));
  if (kind == "csv") return std::make_unique<CsvTable>(path, geometry, columns);
  if (kind == "jsonl" || kind == "ndjson") return std::make_unique<JsonLinesTable>(path, columns);
  if (kind == "npz") return open_npz_table(path, geometry, columns);
  throw InputError(
      fmt::format("a table is csv, jsonl or npz, not {}; end the file's name so, or give --format",
                  quote(kind)));
}

}  // namespace plywise::formats
