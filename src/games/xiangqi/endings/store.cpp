#include "games/xiangqi/endings/store.hpp"

#include <fmt/format.h>

#include <cmath>
#include <thread>

#include "core/text.hpp"
#include "games/xiangqi/endings/builder.hpp"
#include "games/xiangqi/endings/checker.hpp"

namespace plywise::detail {
namespace {

namespace fs = std::filesystem;
using xiangqi::Layout;
using xiangqi::Table;

constexpr std::string_view extension = ".tablebase";

std::optional<xiangqi::Material> material_of_file(const fs::path& path) {
  if (path.extension() != extension) return std::nullopt;
  try {
    const xiangqi::Material material(path.stem().string());
    return material.stored().name() == path.stem() ? std::optional(material) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // It is someone's copy, such as `KR-K (1)`.
  }
}

}  // namespace

TableStore::TableStore(std::optional<fs::path> folder, bool is_named)
    : folder_(std::move(folder)), is_named_(is_named) {}
TableStore::~TableStore() = default;

bool TableStore::is_small(const Material& material) {
  return Layout::size_of(material) <= 2e6;
}

double TableStore::megabytes_for(const Material& material) {
  // The rest of the three bytes is for the builder's notes, and then the packed table.
  double bytes = 3 * Layout::size_of(material);
  for (const Material& less : material.successors()) bytes += 2 * Layout::size_of(less);
  return std::ceil(bytes / (1 << 20));
}

void TableStore::check_room(const Material& material, const Meter& meter) {
  const double needed = megabytes_for(material);
  if (needed <= static_cast<double>(meter.memory().limit_mb())) return;
  throw BudgetExceeded(
      Limit::memory,
      needed > 1e6 ? "there are too many pieces for an endgame table"
                   : fmt::format("the table of {} takes {:.0f} MB to build, and the memory budget "
                                 "is {} MB",
                                 material.name(), needed, meter.memory().limit_mb()));
}

fs::path TableStore::path_of(const Material& material) const {
  return folder_.value() / (material.stored().name() += extension);
}

bool TableStore::is_open(const Material& material) {
  const std::scoped_lock lock(mutex_);
  return tables_.contains(material.stored().name());
}

bool TableStore::has(const Material& material) {
  std::error_code absent;
  return is_open(material) || (folder_ && fs::exists(path_of(material), absent));
}

std::vector<xiangqi::Material> TableStore::reachable_from(const Material& material) {
  std::vector<Material> found;
  const auto add = [&](const Material& each) {
    if (material.can_become(each) && std::ranges::count(found, each) == 0) found.push_back(each);
  };
  std::error_code absent;
  for (auto file = folder_ ? fs::directory_iterator(*folder_, absent) : fs::directory_iterator();
       !absent && file != fs::directory_iterator(); file.increment(absent)) {
    if (const auto each = material_of_file(file->path())) add(*each);
  }
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, table] : tables_) add(table->layout().material());
  std::ranges::sort(found, {}, Layout::size_of);
  return found;
}

TableStore::TablePointer TableStore::find(const Material& material) {
  const Material stored = material.stored();
  const std::scoped_lock lock(mutex_);
  if (const auto held = tables_.find(stored.name()); held != tables_.end()) return held->second;
  std::error_code absent;
  if (!folder_ || !fs::exists(path_of(stored), absent)) return nullptr;
  const auto table = std::make_shared<const Table>(stored, path_of(stored));
  return tables_[stored.name()] = table;
}

std::unique_lock<std::mutex> TableStore::take_turn(Meter& meter) {
  std::unique_lock turn(building_, std::defer_lock);
  // Not a timed lock, which the thread sanitizer of Clang 14 does not see.
  while (!turn.try_lock()) {
    meter.check();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return turn;
}

/// Tables that are only in memory make way for those of another ending.
void TableStore::make_room(const Material& material, const Meter& meter) {
  check_room(material, meter);
  memory_.set_limit(meter.memory().limit_mb());
  if (megabytes_for(material) <= static_cast<double>(memory_.room_mb())) return;
  const std::scoped_lock lock(mutex_);
  std::erase_if(tables_, [&](const auto& held) {
    return !material.can_become(held.second->layout().material());
  });
}

TableStore::TablePointer TableStore::need(const Material& material, Meter& meter, Keeping keeping) {
  if (TablePointer table = find(material)) return table;
  const auto turn = take_turn(meter);
  make_room(material.stored(), meter);
  MemoryCharge charge(meter.memory());
  charge.add(static_cast<std::size_t>(megabytes_for(material.stored())) << 20U);
  try {
    return build(material.stored(), meter, keeping);
  } catch (...) {
    if (unfinished_ && !is_small(unfinished_->material())) unfinished_.reset();
    throw;
  }
}

TableStore::TablePointer TableStore::build(const Material& material, Meter& meter,
                                           Keeping keeping) {
  if (TablePointer table = find(material)) return table;
  if (!unfinished_ || unfinished_->material() != material) {
    std::vector<TablePointer> successors;
    for (const Material& less : material.successors())
      successors.push_back(build(less, meter, keeping));
    unfinished_.reset();
    for (TablePointer& table : successors) table = whole(table, meter);
    unfinished_ = std::make_unique<xiangqi::Builder>(material, successors, memory_);
  }
  TablePointer table = unfinished_->run(meter);
  unfinished_.reset();
  try {
    if (folder_ && keeping != Keeping::in_memory) table = save(*table, meter);
  } catch (const InputError&) {
    if (is_named_ || keeping == Keeping::in_folder) throw;
  }
  const std::scoped_lock lock(mutex_);
  return tables_[material.name()] = table;
}

TableStore::TablePointer TableStore::whole(const TablePointer& table, Meter& meter) {
  return table->is_whole() ? table : table->unpacked(memory_, meter);
}

TableStore::TablePointer TableStore::save(const Table& table, Meter& meter) const {
  const Material& material = table.layout().material();
  std::error_code error;
  fs::create_directories(folder_.value(), error);
  if (error) {
    throw InputError(fmt::format("cannot keep endgame tables in {}: {}",
                                 quote(folder_.value().string()), error.message()));
  }
  table.save(path_of(material), meter);
  return std::make_shared<const Table>(material, path_of(material));
}

void TableStore::verify(const Material& material, Meter& meter) {
  const auto turn = take_turn(meter);
  make_room(material, meter);
  xiangqi::TableSet known;
  const TablePointer table = whole(build(material.stored(), meter, Keeping::in_folder), meter);
  known.add(table);
  for (const Material& less : material.successors())
    known.add(whole(build(less, meter, Keeping::in_folder), meter));
  check_table(*table, known, meter);
}

}  // namespace plywise::detail
