// Finds a policy's entries in a tree of maps and lists while the tree is still being read, so that
// a large file is never held whole.
#pragma once

#include <optional>
#include <vector>

#include "games/kinarow/policy/records.hpp"

namespace plywise::formats {

/// Is given the tree as a sequence of events. A map's keys and values alternate. Throws InputError.
class TreeWalker {
 public:
  explicit TreeWalker(Rows& rows) : rows_(rows), reader_(rows), charge_(rows.memory) {}

  void open(Datum::Kind kind);
  void add(Datum leaf);
  void close();
  void walk(const Datum& tree);

  /// Makes the entries that follow count as this line, and lets several trees follow one another.
  void at_line(std::size_t line) { line_ = line; }

 private:
  struct Frame {
    Datum datum;
    bool is_inside_entry = false;
    EntryKey context{};  // a turn or an action that names the whole container
    std::optional<EntryKey> key{};
    std::size_t entries = 0;
  };

  void place(Datum datum);
  bool take_entry(Frame& frame, const Datum& value);
  [[nodiscard]] bool is_record(const Datum& datum) const;
  void check_leftovers(const Frame& frame);
  void finish_tree(const Datum& tree);
  bool read_columns(const Datum& map);
  bool read_array(const Datum& list);
  void read_options(const Datum& map);
  std::size_t next_place() { return line_ ? *line_ : ++entries_; }

  Rows& rows_;
  RecordReader reader_;
  MemoryCharge charge_;
  std::vector<Frame> frames_;
  std::optional<std::size_t> line_;
  std::size_t entries_ = 0;
  std::optional<std::string> table_name_;
};

}  // namespace plywise::formats
