#pragma once

#include <functional>

#include "core/meter.hpp"
#include "exact/cost_scale.hpp"
#include "games/kinarow/position.hpp"

namespace plywise::kinarow {

/// How a player chooses, in a form that can be summed over exactly. The default is `random`.
struct Strategy {
  exact::OpponentOdds odds;

  /// The favoured moves of an unfinished position. Unset if the player always moves at random.
  /// It is called from several threads at once. A `structural` player may be asked about only
  /// some moves, `among`; any other is always given all of them.
  std::function<Mask(const Position&, Mask among, Worker&)> favoured;

  /// Whether the choice depends only on the game that is left, and not on cell numbers or dead
  /// stones. Positions can be merged only against such a player.
  bool structural = true;
};

}  // namespace plywise::kinarow
