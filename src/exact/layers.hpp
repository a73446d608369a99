// Every position that can be reached, one stage at a time.
#pragma once

#include <map>
#include <optional>

#include "exact/strategy.hpp"

namespace plywise::exact {

/// The game must have been surveyed from its root.
template <Knowledge Game>
class Layers {
 public:
  using Position = typename Game::Position;

  /// With `one_per_class`, a position is left out if a symmetric one came before.
  Layers(const Game& game, bool one_per_class, MemoryAccount& memory)
      : game_(game),
        one_per_class_(one_per_class),
        memory_(memory),
        layer_({game.pack(game.root())}, &memory) {}

  [[nodiscard]] std::size_t size() const { return layer_.size(); }
  [[nodiscard]] Position operator[](std::size_t index) const { return game_.unpack(layer_[index]); }

  /// Of the batch that starts at `from`, those in which `side` is to move, or either.
  [[nodiscard]] std::vector<Position> unfinished(std::size_t from, std::optional<Side> side) const {
    std::vector<Position> positions;
    for (std::size_t index = from; index < std::min(size(), from + batch_size); ++index) {
      const Position position = (*this)[index];
      if (!position.is_over() && (!side || position.to_move() == side))
        positions.push_back(position);
    }
    return positions;
  }

  /// Goes on to the next stage, which is empty once every game is over.
  void advance(Worker& worker) {
    advance(worker, [](const Position& position) { return position.legal_moves(); });
  }

  /// The same, by only the moves that `moves_of` gives.
  template <class MovesToPlay>
  void advance(Worker& worker, const MovesToPlay& moves_of) {
    for (std::size_t index = 0; index < size(); ++index) {
      worker.visit();
      const Position position = (*this)[index];
      if (position.is_over()) continue;
      for (const Move move : moves_of(position)) queue(after(position, move));
      if (queued_.size() >= queue_length) add_queued();
    }
    add_queued();
    layer_.clear();
    if (later_.empty()) return;
    layer_ = std::move(later_.begin()->second.positions);
    later_.erase(later_.begin());
  }

 private:
  struct Later {
    Later(std::size_t key_words, MemoryAccount& memory)
        : positions(&memory), seen(key_words, 0, memory) {}
    std::pmr::vector<typename Game::Packed> positions;
    Memo seen;
  };

  /// A position waits while its place in the memo is fetched, which is most of the cost.
  struct Queued {
    typename Game::Packed packed;
    Key key;
    Word hash;
    Later* later;
  };
  static constexpr std::size_t queue_length = 32;

  void queue(const Position& position) {
    Later& later = later_.try_emplace(game_.stage(position), key_words_, memory_).first->second;
    const auto packed = game_.pack(position);
    const Key key = game_.key(one_per_class_ ? game_.representative(packed) : packed);
    const Word hash = key.hash();
    later.seen.prefetch(hash);
    queued_.push_back({packed, key, hash, &later});
  }

  void add_queued() {
    for (const auto& [packed, key, hash, later] : queued_) {
      if (later->seen.find(key, hash) != Entry::absent) continue;
      later->seen.store(key, hash, false);
      later->positions.push_back(packed);
    }
    queued_.clear();
  }

  const Game& game_;
  std::size_t key_words_ = game_.key_words();
  bool one_per_class_;
  MemoryAccount& memory_;
  std::pmr::vector<typename Game::Packed> layer_;
  std::map<int, Later> later_;
  std::vector<Queued> queued_;
};

struct Reach {
  /// The side that the asked player has, against any play. Without one, every position counts.
  std::optional<Side> side;
  /// Whether to follow every move of the root, even if it is the asked player's.
  bool every_first_move = false;
};

/// Asks a player, in batches, about each position that a search from the root could need. Does
/// nothing for one that need not be asked.
template <Knowledge Game>
void ask_ahead(const Strategy<typename Game::Position>& strategy, const Game& game, Reach reach,
               Meter& meter) {
  if (!strategy.ask) return;
  Worker worker(meter);
  for (Layers layer(game, false, meter.memory()); layer.size() > 0;
       reach.every_first_move = false) {
    for (std::size_t from = 0; from < layer.size(); from += batch_size)
      strategy.ask(layer.unfinished(from, reach.side), meter);
    layer.advance(worker, [&](const typename Game::Position& position) {
      const bool follows_it = position.to_move() == reach.side && !reach.every_first_move;
      return follows_it ? strategy.choice(position, worker).moves : position.legal_moves();
    });
  }
}

}  // namespace plywise::exact
