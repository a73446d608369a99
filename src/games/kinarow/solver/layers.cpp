#include "games/kinarow/solver/layers.hpp"

namespace plywise::kinarow {

Layers::Layers(const Position& root, bool one_per_class, MemoryAccount& memory)
    : geometry_(root.geometry()),
      keys_(geometry_, geometry_.symmetries()),
      one_per_class_(one_per_class),
      memory_(memory),
      to_move_(root.to_move()),
      layer_({root.stones()}, &memory) {}

std::vector<Position> Layers::unfinished(std::size_t from, std::size_t count) const {
  std::vector<Position> positions;
  for (std::size_t index = from; index < std::min(size(), from + count); ++index) {
    if (const Position position = (*this)[index]; !position.is_over())
      positions.push_back(position);
  }
  return positions;
}

void Layers::advance(Worker& worker, const std::function<Mask(const Position&)>& moves) {
  std::pmr::vector<Stones> next(&memory_);
  exact::Memo seen(keys_.key_words(), 0, memory_);
  for (std::size_t index = 0; index < size(); ++index) {
    worker.visit();
    const Position position = (*this)[index];
    if (position.is_over()) continue;
    for (const Cell cell : Cells(moves ? moves(position) : position.empty())) {
      const Stones stones = layer_[index].after(cell);
      const exact::Key key = keys_.literal(one_per_class_ ? keys_.least_image(stones) : stones, 0);
      const exact::Word hash = key.hash();
      if (seen.find(key, hash) != exact::Entry::absent) continue;
      seen.store(key, hash, false);
      next.push_back(stones);
    }
  }
  layer_ = std::move(next);
  to_move_ = other(to_move_);
}

}  // namespace plywise::kinarow
