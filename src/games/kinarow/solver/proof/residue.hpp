// The game that is left of a position, when the question is whether one side can win.
#pragma once

#include <algorithm>
#include <array>

#include "core/fixed_list.hpp"
#include "games/kinarow/rules/position.hpp"

namespace plywise::kinarow {

using Lines = FixedList<Mask, most_lines + 1>;

/// Disjoint pairs of empty cells. When the attacker takes one of a pair, the defender takes the
/// other, so the attacker never fills a line that holds a pair.
using Pairing = FixedList<Mask, most_cells / 2>;

/// Who is to move, and whether the defender's own lines count. Where they do not, the game is
/// Maker against Breaker: harder for the defender, so a defence there holds in the real game.
struct Contest {
  bool attacker_moves;
  bool blocking_only;

  [[nodiscard]] Contest next() const { return {!attacker_moves, blocking_only}; }
};

/// The lines that each side can still fill, and the empty cells on them.
///
/// A line is left out if it lacks all the cells that another of that side lacks: the other would be
/// filled no later. A cell on no line is *dead*, and left out too, as a move there is a pass, and
/// an extra stone never does harm.
struct Residue {
  /// `usable` has, for each side, its own stones and the empty cells. No line may be full.
  Residue(const Geometry& geometry, Stones usable, Contest given);

  /// After a move that fills no line. The pairs that this sets aside are added to `pairs`.
  Residue(const Residue& before, Cell cell, Pairing& pairs);

  /// The cells that each side's lines may use. They fix the rest of the game.
  [[nodiscard]] Stones usable() const { return {covers.mover | open, covers.enemy | open}; }

  [[nodiscard]] const Lines& attack() const { return contest.attacker_moves ? mover : enemy; }

  Contest contest;
  Mask open;
  Stones covers{0, 0};
  Lines mover;
  Lines enemy;

 private:
  void set_aside_twins(Pairing& pairs);
  void drop_dead_cells();
};

/// A line that lacks n stones weighs 2^-n of a full one. The longest are rounded up, which only
/// makes a bound more careful.
constexpr std::uint32_t full_weight = 1U << 16U;

constexpr std::uint32_t weight_of_line(Mask missing) {
  return full_weight >> static_cast<unsigned>(std::min(size_of(missing), 16));
}

inline std::uint32_t potential(const Lines& lines, Mask open) {
  std::uint32_t total = 0;
  for (const Mask line : lines) total += weight_of_line(line & open);
  return total;
}

/// Looks for a pairing of `open` cells that puts a pair in each of the lines, and may miss one.
bool find_pairing(const Lines& lines, Mask open, int tries, Pairing& pairs);

}  // namespace plywise::kinarow
