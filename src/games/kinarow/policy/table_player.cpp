#include <fmt/format.h>

#include <map>
#include <mutex>

#include "core/text.hpp"
#include "games/kinarow/policy/policy_table.hpp"
#include "games/kinarow/policy/sources.hpp"
#include "players/outside_players.hpp"

namespace plywise::detail {
namespace {

using namespace kinarow;

/// A table outlives the call that loaded it, so it has an account of its own.
struct Loaded {
  Loaded(formats::Rows& rows, std::size_t limit_mb) : memory(limit_mb), table(rows, memory) {}

  MemoryAccount memory;
  formats::PolicyTable table;
};

/// Reads a policy once for each size of board.
class Shelf {
 public:
  Shelf(std::string name, std::function<void(formats::Rows&)> fill, PlayerOptions options)
      : name_(std::move(name)), fill_(std::move(fill)), options_(std::move(options)) {}

  Strategy strategy(const Geometry& geometry, Meter& meter) {
    const std::shared_ptr<const Loaded> loaded = get(geometry, meter);
    const auto charge = std::make_shared<MemoryCharge>(meter.memory());
    charge->add(loaded->memory.used());
    return {.odds = {0, false},
            .favoured = [loaded, charge](const Position& position, Mask,
                                         Worker&) { return loaded->table.choose(position); },
            .structural = false,
            .has_weights = [loaded] { return loaded->table.has_weights(); },
            .notes = loaded->table.notes()};
  }

 private:
  std::shared_ptr<const Loaded> get(const Geometry& geometry, Meter& meter) {
    const std::scoped_lock lock(mutex_);
    auto& loaded = tables_[geometry.name()];
    if (loaded) return loaded;
    try {
      Worker worker(meter);
      formats::Rows rows(geometry, options_.policy, meter.memory(), worker);
      fill_(rows);
      loaded = std::make_shared<const Loaded>(rows, meter.memory().room_mb());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", quote(name_), error.what()));
    }
    for (const std::string& note : loaded->table.notes()) {
      if (options_.on_note) options_.on_note(fmt::format("{}: {}", quote(name_), note));
    }
    return loaded;
  }

  std::string name_;
  std::function<void(formats::Rows&)> fill_;
  PlayerOptions options_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Loaded>> tables_;
};

PlayerSpec table_player(std::string name, std::function<void(formats::Rows&)> fill,
                        const PlayerOptions& options) {
  const formats::Reading checked(options.policy);
  const auto shelf = std::make_shared<Shelf>(name, std::move(fill), options);
  return {
      std::move(name),
      Method::outside,
      0,
      std::nullopt,
      {},
      [shelf](const Geometry& geometry, Meter& meter) { return shelf->strategy(geometry, meter); }};
}

}  // namespace

PlayerSpec tree_player(std::string name, formats::Datum tree, const PlayerOptions& options) {
  auto fill = [tree = std::move(tree)](formats::Rows& rows) { formats::read_tree(tree, rows); };
  return table_player(std::move(name), std::move(fill), options);
}

PlayerSpec array_player(std::string name, std::string npy, const PlayerOptions& options) {
  auto fill = [npy = std::move(npy)](formats::Rows& rows) { formats::read_npy(npy, rows); };
  return table_player(std::move(name), std::move(fill), options);
}

PlayerSpec bytes_player(std::string name, std::shared_ptr<const std::string> bytes,
                        const PlayerOptions& options) {
  auto fill = [bytes = std::move(bytes)](formats::Rows& rows) {
    MemoryCharge copy(rows.memory);
    copy.add(bytes->size());
    formats::read_policy(*bytes, rows);
  };
  return table_player(std::move(name), std::move(fill), options);
}

PlayerSpec file_player(const std::string& path, const PlayerOptions& options) {
  return table_player(
      "file:" + path, [path](formats::Rows& rows) { formats::read_policy_file(path, rows); },
      options);
}

}  // namespace plywise::detail
