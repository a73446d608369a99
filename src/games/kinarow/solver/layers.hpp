// Every position that can be reached, one ply at a time.
#pragma once

#include <functional>
#include <vector>

#include "core/meter.hpp"
#include "games/kinarow/solver/key_maker.hpp"

namespace plywise::kinarow {

class Layers {
 public:
  /// With `one_per_class`, a position is left out if a rotation or reflection of it came before.
  Layers(const Position& root, bool one_per_class, MemoryAccount& memory);

  [[nodiscard]] std::size_t size() const { return layer_.size(); }
  [[nodiscard]] Position operator[](std::size_t index) const {
    return {geometry_, layer_[index], to_move_};
  }

  /// Goes on to the next ply, which is empty once every game is over. If `moves` is set, only the
  /// moves that it gives are played.
  void advance(Worker& worker, const std::function<Mask(const Position&)>& moves = {});

  [[nodiscard]] std::vector<Position> unfinished(std::size_t from, std::size_t count) const;

 private:
  const Geometry& geometry_;
  KeyMaker keys_;
  bool one_per_class_;
  MemoryAccount& memory_;
  Side to_move_;
  std::pmr::vector<Stones> layer_;
};

}  // namespace plywise::kinarow
