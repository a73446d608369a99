// Finds tables in a folder or in memory, and builds those that are missing. Any thread may use it.
#pragma once

#include <map>
#include <mutex>

#include "games/xiangqi/endings/table.hpp"

namespace plywise::xiangqi {
class Builder;
}

namespace plywise::detail {

class TableStore {
  using Material = xiangqi::Material;
  using TablePointer = std::shared_ptr<const xiangqi::Table>;

 public:
  /// `where_possible` makes do with memory if a folder that nobody named cannot be written.
  enum class Keeping : std::uint8_t { in_folder, where_possible, in_memory };

  /// With no folder, every table stays in memory.
  TableStore(std::optional<std::filesystem::path> folder, bool is_named);
  TableStore(const TableStore&) = delete;
  TableStore& operator=(const TableStore&) = delete;
  ~TableStore();

  /// Whether the ending and all that it turns into take only a few seconds to build.
  static bool is_small(const Material& material);
  /// What building its own table takes.
  static double megabytes_for(const Material& material);
  /// Throws BudgetExceeded unless the meter allows that.
  static void check_room(const Material& material, const Meter& meter);

  [[nodiscard]] const std::optional<std::filesystem::path>& folder() const { return folder_; }
  [[nodiscard]] bool is_open(const Material& material);
  [[nodiscard]] bool has(const Material& material);
  /// The tables that it has and that `material` can become, the smallest first.
  [[nodiscard]] std::vector<Material> reachable_from(const Material& material);

  /// Null if it has none. Throws InputError for a damaged file.
  TablePointer find(const Material& material);
  /// Builds it if need be. A small build that the meter cuts short goes on at the next call.
  TablePointer need(const Material& material, Meter& meter,
                    Keeping keeping = Keeping::where_possible);
  /// Throws InputError if an entry is wrong.
  void verify(const Material& material, Meter& meter);

 private:
  [[nodiscard]] std::filesystem::path path_of(const Material& material) const;
  std::unique_lock<std::mutex> take_turn(Meter& meter);
  void make_room(const Material& material, const Meter& meter);
  TablePointer build(const Material& material, Meter& meter, Keeping keeping);
  TablePointer whole(const TablePointer& table, Meter& meter);
  TablePointer save(const xiangqi::Table& table, Meter& meter) const;

  std::optional<std::filesystem::path> folder_;
  bool is_named_;
  MemoryAccount memory_{0};
  std::mutex building_;
  std::unique_ptr<xiangqi::Builder> unfinished_;
  std::mutex mutex_;
  std::map<std::string, TablePointer> tables_;
};

}  // namespace plywise::detail
