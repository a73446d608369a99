#include "games/kinarow/solver/ask_ahead.hpp"

#include "games/kinarow/solver/layers.hpp"

namespace plywise::kinarow {

void ask_ahead(const Strategy& strategy, const Position& root, Reach reach, Meter& meter) {
  if (!strategy.ask) return;
  Worker worker(meter);
  Layers layer(root, false, meter.memory());
  for (bool is_root = true; layer.size() > 0; is_root = false) {
    const bool its_turn = !reach.side || layer[0].to_move() == reach.side;
    for (std::size_t from = 0; its_turn && from < layer.size(); from += batch_size) {
      strategy.ask(layer.unfinished(from, batch_size), meter);
    }
    const bool follows_it = its_turn && reach.side && !(is_root && reach.every_first_move);
    layer.advance(worker, [&](const Position& position) {
      return follows_it ? strategy.choice(position, worker).moves : position.empty();
    });
  }
}

}  // namespace plywise::kinarow
