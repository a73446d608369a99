// K in a row as the solver sees it: what can be decided at a glance, and which moves need trying.
#pragma once

#include <optional>

#include "exact/solver.hpp"
#include "games/kinarow/solver/key_maker.hpp"
#include "games/kinarow/solver/live_lines.hpp"
#include "games/kinarow/solver/move_order.hpp"

namespace plywise::kinarow {

class ProofNode {
 public:
  ProofNode(const Geometry& geometry, const KeyMaker& keys, Stones stones, int plies);

  [[nodiscard]] std::optional<bool> attacker_wins() const { return attacker_wins_; }
  [[nodiscard]] exact::Key key() const;
  [[nodiscard]] MoveOrder moves() const;

 private:
  [[nodiscard]] bool mover_attacks() const { return plies_ % 2 == 1; }
  [[nodiscard]] std::optional<bool> judge();
  [[nodiscard]] bool attack_is_too_thin() const;

  const KeyMaker& keys_;
  int plies_;
  Outlook outlook_;
  Mask candidates_;
  std::optional<bool> attacker_wins_;
};

/// The Geometry and the KeyMaker must outlive it.
class ProofGame {
 public:
  using State = Stones;

  ProofGame(const Geometry& geometry, const KeyMaker& keys) : geometry_(geometry), keys_(keys) {}

  [[nodiscard]] std::size_t key_words() const { return keys_.key_words(); }
  [[nodiscard]] int plies_left(Stones stones) const {
    return size_of(geometry_.all() & ~stones.taken());
  }
  [[nodiscard]] ProofNode examine(Stones stones, int plies) const {
    return {geometry_, keys_, stones, plies};
  }

 private:
  const Geometry& geometry_;
  const KeyMaker& keys_;
};

}  // namespace plywise::kinarow
