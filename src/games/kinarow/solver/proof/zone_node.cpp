#include "games/kinarow/solver/proof/zone_node.hpp"

#include "games/kinarow/solver/proof/guess.hpp"

namespace plywise::kinarow {
namespace {

using exact::Finding;

/// What a side can do in one or two moves.
struct Threats {
  Threats(const Lines& lines, Mask open) {
    for (const Mask line : lines) {
      const Mask missing = line & open;
      if (size_of(missing) > 2) continue;
      if (has_several(missing)) {
        forks |= makers & missing;  // No two lines lack the same cells.
        makers |= missing;
      } else {
        wins |= missing;
      }
    }
  }

  Mask wins = 0;    // the cells that fill a line
  Mask makers = 0;  // those that threaten to
  Mask forks = 0;   // those that threaten to in two places
};

exact::ProofKey key_of(Stones usable, Contest contest) {
  const int tag = (contest.attacker_moves ? 1 : 0) + (contest.blocking_only ? 2 : 0);
  return {{usable.mover, usable.enemy}, static_cast<std::uint16_t>(tag)};
}

}  // namespace

ZoneNode::ZoneNode(const Geometry& geometry, const Mirrors& mirrors, Stones usable, Contest contest)
    : mirrors_(mirrors),
      residue_(geometry, usable, contest),
      symmetry_(mirrors.least(residue_.usable()).symmetry) {}

ZoneNode::ZoneNode(const ZoneNode& parent, const Child& child)
    : mirrors_(parent.mirrors_),
      residue_(parent.residue_, child.cell, pairs_),
      symmetry_(child.symmetry) {}

exact::ProofKey ZoneNode::key() const {
  return key_of(mirrors_.least(residue_.usable()).stones, residue_.contest);
}

std::optional<Finding> ZoneNode::glance(bool is_first_visit) {
  if (const Mask wins = Threats(residue_.mover, residue_.open).wins; wins != 0) {
    return success(guarded(bit(lowest(wins)), residue_.enemy, 1), lowest(wins));
  }
  if (const auto found = see_attack_run_dry(is_first_visit)) return found;
  keep_moves_that_meet_threats();
  order_moves();
  return std::nullopt;
}

std::optional<Finding> ZoneNode::see_attack_run_dry(bool is_first_visit) {
  const Lines& attack = residue_.attack();
  const Mask open = residue_.open;
  if (!residue_.contest.attacker_moves) {
    return attack.empty() ? std::optional(Finding::success(0, most_cells)) : std::nullopt;
  }
  if (!is_first_visit) return std::nullopt;  // Neither of these worked before.

  const std::size_t set_aside = pairs_.size();
  if (find_pairing(attack, open, residue_.contest.blocking_only ? 16 : 1, pairs_)) {
    is_paired_off_ = true;
    Mask zone = 0;
    for (std::size_t index = set_aside; index < pairs_.size(); ++index) zone |= pairs_[index];
    return failure(zone);
  }
  // Erdős and Selfridge: a defender who always takes the heaviest cell removes at least as much
  // weight as the attacker's next move adds, so lines that weigh less than a full one always will.
  const std::uint32_t total = potential(attack, open);
  if (total >= full_weight) return std::nullopt;
  CellWeights weights{};
  for (const Mask line : attack) {
    for (const Cell cell : Cells(line & open)) weights[cell] += weight_of_line(line & open);
  }
  if (total + *std::max_element(weights.begin(), weights.end()) >= full_weight) return std::nullopt;
  return failure(residue_.covers.mover & open);
}

// A threat must be blocked. A fork must be spoiled, or put off by a threat of the mover's own.
void ZoneNode::keep_moves_that_meet_threats() {
  const Mask open = residue_.open;
  const Threats own(residue_.mover, open);
  const Threats enemy(residue_.enemy, open);
  unanswered_ = open;
  if (enemy.wins != 0) {
    unanswered_ = has_several(enemy.wins) ? 0 : enemy.wins;
    zone_ = enemy.wins;
    spare_cells_ = 2;
    return;
  }
  if (own.forks != 0) {
    unanswered_ = bit(lowest(own.forks));  // It wins, so no other move will be asked for.
    return;
  }
  for (const Cell fork : Cells(enemy.forks)) {
    Mask cells = 0;
    for (const Mask line : residue_.enemy) {
      if (has(line, fork) && size_of(line & open) == 2) cells |= line & open;
    }
    const Mask answers = (size_of(cells) == 3 ? cells : bit(fork)) | own.makers;
    if ((unanswered_ & ~answers) == 0) continue;
    unanswered_ &= answers;
    zone_ |= cells;
    spare_cells_ = 3;
  }
}

// One cell *dominates* another if it is on every line through that other, of either side. Taking it
// is then at least as good: play on with the two swapped, and any line that the swap changes holds
// both. Of cells that dominate each other, the lowest is kept.
void ZoneNode::order_moves() {
  const Mask open = residue_.open;
  CellWeights weights{};
  untried_ = unanswered_;
  if (has_several(unanswered_)) {
    dominators_.fill(open);
    for (const Lines* side : {&residue_.mover, &residue_.enemy}) {
      const unsigned factor = side == &residue_.attack() ? 3 : 1;
      for (const Mask line : *side) {
        for (const Cell cell : Cells(line & open)) {
          dominators_[cell] &= line;
          weights[cell] += factor * weight_of_line(line & open);
        }
      }
    }
    for (const Cell cell : Cells(unanswered_)) {
      for (const Cell rival : Cells(dominators_[cell] & ~bit(cell))) {
        if (rival < cell || !has(dominators_[rival], cell)) untried_ &= ~bit(cell);
      }
    }
  }
  order_ = heaviest_first(untried_, weights);
}

std::optional<ZoneNode::Child> ZoneNode::next() {
  if ((untried_ & unanswered_) == 0) return std::nullopt;
  while (!has(unanswered_, order_[handed_out_])) ++handed_out_;
  const Cell cell = order_[handed_out_++];
  untried_ &= ~bit(cell);
  return child_at(cell);
}

ZoneNode::Child ZoneNode::child_at(Cell cell) const {
  Pairing pairs;
  const Residue after(residue_, cell, pairs);
  Mask paired = 0;
  for (const Mask pair : pairs) paired |= pair;
  const auto [usable, symmetry] = mirrors_.least(after.usable());
  return {key_of(usable, after.contest), guess_costs(after), paired,
          static_cast<std::uint8_t>(cell), symmetry};
}

std::optional<Cell> ZoneNode::move_in(const Finding& found) const {
  if (found.move >= most_cells) return std::nullopt;
  return lowest(mirrors_.original(bit(found.move), symmetry_));
}

std::size_t ZoneNode::width(std::uint32_t work) const {
  const auto doublings = static_cast<std::size_t>(std::bit_width(work));
  const bool attacks = residue_.contest.attacker_moves;
  if (residue_.contest.blocking_only) return attacks ? (doublings + 4) / 3 : 5 + doublings / 3;
  return std::min(widest, (doublings + (attacks ? 6 : 3)) / 2);
}

// Zones will answer many of them for nothing.
float ZoneNode::children_to_come() const {
  return 0.5F * static_cast<float>(size_of(untried_ & unanswered_));
}

// The answer to one move also answers every move outside its zone.
void ZoneNode::refute(const Child& child, const Finding& found) {
  const Mask zone = mirrors_.original(found.reason, child.symmetry);
  zone_ |= zone;
  unanswered_ &= zone;
}

Finding ZoneNode::succeed(const Child& child, const Finding& found) const {
  return success(mirrors_.original(found.reason, child.symmetry) | child.paired | bit(child.cell),
                 child.cell);
}

Finding ZoneNode::fail() const {
  Mask zone = guarded(zone_, residue_.mover, spare_cells_);
  // The moves that are left were passed over for cells that dominate them, which must stay empty.
  for (const Cell cell : Cells(unanswered_ & zone)) {
    const Mask answered = dominators_[cell] & ~unanswered_;
    if ((answered & zone) == 0) zone |= bit(lowest(answered));
  }
  return failure(zone);
}

/// Adds cells until each line has `spare` empty ones in the zone, or all that it has.
Mask ZoneNode::guarded(Mask zone, const Lines& lines, int spare) const {
  for (const Mask line : lines) {
    for (Mask outside = line & residue_.open & ~zone; outside != 0 && size_of(line & zone) < spare;
         outside &= outside - 1) {
      zone |= bit(lowest(outside));
    }
  }
  return zone;
}

Finding ZoneNode::success(Mask zone, Cell cell) const {
  return Finding::success(mirrors_.image(zone, symmetry_),
                          lowest(mirrors_.image(bit(cell), symmetry_)));
}

Finding ZoneNode::failure(Mask zone) const {
  return Finding::failure(mirrors_.image(zone, symmetry_));
}

}  // namespace plywise::kinarow
