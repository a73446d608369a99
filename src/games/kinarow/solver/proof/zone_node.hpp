// K in a row as the proof search sees it. The attacker wants to win, and the defender to stop that.
//
// The reason for a settled node is its *relevance zone*: empty cells such that the side that gets
// its way still would if its opponent owned every other empty cell.
#pragma once

#include "exact/proof_search.hpp"
#include "games/kinarow/solver/move_order.hpp"
#include "games/kinarow/solver/proof/mirrors.hpp"
#include "games/kinarow/solver/proof/residue.hpp"

namespace plywise::kinarow {

class ZoneNode {
 public:
  /// Zones and moves go into the table as they lie in the key's image of the board.
  struct Child {
    exact::ProofKey key;
    exact::Costs guess;
    Mask paired;  // the cells that the move lets the defender set aside
    std::uint8_t cell;
    std::uint8_t symmetry;
  };

  static constexpr std::size_t widest = 16;
  static constexpr float patience = 1.3F;

  /// `usable` has, for each side, its own stones and the empty cells. No line may be full.
  ZoneNode(const Geometry& geometry, const Mirrors& mirrors, Stones usable, Contest contest);
  ZoneNode(const ZoneNode& parent, const Child& child);

  [[nodiscard]] const Residue& residue() const { return residue_; }
  [[nodiscard]] exact::ProofKey key() const;
  [[nodiscard]] std::uint8_t symmetry() const { return symmetry_; }
  /// Those that the last move set aside, and after glance() any that settle the node.
  [[nodiscard]] const Pairing& pairs() const { return pairs_; }
  [[nodiscard]] bool is_paired_off() const { return is_paired_off_; }

  // As ProofVisit has them. glance() comes first.
  std::optional<exact::Finding> glance(bool is_first_visit);
  std::optional<Child> next();
  [[nodiscard]] std::size_t width(std::uint32_t work) const;
  [[nodiscard]] float children_to_come() const;
  void refute(const Child& child, const exact::Finding& found);
  [[nodiscard]] bool needs(const Child& child) const { return has(unanswered_, child.cell); }
  [[nodiscard]] exact::Finding succeed(const Child& child, const exact::Finding& found) const;
  [[nodiscard]] exact::Finding fail() const;

  [[nodiscard]] Child child_at(Cell cell) const;
  /// The move of a success here. There is none if the attacker has no line left.
  [[nodiscard]] std::optional<Cell> move_in(const exact::Finding& found) const;

 private:
  std::optional<exact::Finding> see_attack_run_dry(bool is_first_visit);
  void keep_moves_that_meet_threats();
  void order_moves();
  [[nodiscard]] Mask guarded(Mask zone, const Lines& lines, int spare) const;
  [[nodiscard]] exact::Finding success(Mask zone, Cell cell) const;
  [[nodiscard]] exact::Finding failure(Mask zone) const;

  const Mirrors& mirrors_;
  Pairing pairs_;
  Residue residue_;
  std::uint8_t symmetry_;
  bool is_paired_off_ = false;

  Mask unanswered_ = 0;  // the moves that are not yet known to fail
  Mask untried_ = 0;     // the undominated moves that next() has not handed out
  Mask zone_ = 0;        // what the answers so far rely on
  int spare_cells_ = 0;  // of each of the mover's lines, that the zone needs for threats to work
  MoveOrder order_;
  std::size_t handed_out_ = 0;
  std::array<Mask, most_cells> dominators_;
};

}  // namespace plywise::kinarow
