#include "solvers/kinarow/layers.hpp"

namespace plywise::kinarow {

Layers::Layers(const Position& root, bool one_per_class, MemoryAccount& memory)
    : geometry_(root.geometry()),
      keys_(geometry_, geometry_.symmetries()),
      one_per_class_(one_per_class),
      memory_(memory),
      to_move_(root.to_move()),
      layer_({root.stones()}, &memory) {}

void Layers::advance(Worker& worker) {
  std::pmr::vector<Stones> next(&memory_);
  exact::Table seen(keys_.key_words(), 0, memory_);
  for (std::size_t index = 0; index < size(); ++index) {
    worker.visit();
    for (const Cell cell : (*this)[index].legal_moves()) {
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
