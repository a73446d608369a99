#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/meter.hpp"
#include "core/random.hpp"
#include "exact/cost_scale.hpp"
#include "games/kinarow/rules/choice.hpp"
#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

/// How a player chooses, in a form that can be summed over exactly. The default is `random`.
struct Strategy {
  /// The favoured moves of a position; none for `random`.
  [[nodiscard]] Choice choice(const Position& position, Worker& worker) const {
    return favoured ? favoured(position, position.empty(), worker) : Choice{};
  }

  /// Every move that it may make.
  [[nodiscard]] Mask support(const Position& position, const Choice& choice) const {
    return sgn(odds.random_share) > 0 ? position.empty() : choice.moves;
  }

  [[nodiscard]] Rational probability(const Position& position, const Choice& choice,
                                     Cell cell) const;

  /// For play, where a program may answer differently each time.
  void ask_afresh(std::span<const Position> positions, Meter& meter) const {
    if (!ask) return;
    forget();
    ask(positions, meter);
  }

  exact::OpponentOdds odds;

  /// The favoured moves of an unfinished position. Unset if the player always moves at random.
  /// It is called from several threads at once. A `structural` player may be asked about only
  /// some moves, `among`; any other is always given all of them.
  std::function<Choice(const Position&, Mask among, Worker&)> favoured;

  /// Whether the choice depends only on the game that is left, and not on cell numbers or dead
  /// stones. Positions can be merged only against such a player.
  bool structural = true;

  /// Whether some choice so far has had weights.
  std::function<bool()> has_weights{};

  /// Set for a player that can only be asked. `favoured` then knows just the positions that `ask`
  /// was given, on the calling thread, since the last `forget`.
  std::function<void(std::span<const Position>, Meter&)> ask{};
  std::function<void()> forget{};

  /// How its file was read.
  std::vector<std::string> notes{};
};

/// The weight of one of the choice's moves, and of them all.
std::uint64_t weight_of(const Choice& choice, Cell cell);
std::uint64_t total_weight(const Choice& choice);

Cell draw_from(const Choice& choice, Random& random);

}  // namespace plywise::kinarow
