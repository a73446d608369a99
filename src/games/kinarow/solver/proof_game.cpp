#include "games/kinarow/solver/proof_game.hpp"

#include <algorithm>
#include <array>

namespace plywise::kinarow {
namespace {

/// The lines of one side that lack two stones. Taking one cell of such a pair threatens the other.
class Pairs {
 public:
  Pairs(const LiveLines& side, Mask empty) {
    for (const Mask line : side.lines) {
      const Mask pair = line & empty;
      if (size_of(pair) != 2) continue;
      for (const Cell cell : Cells(pair)) {
        partners_[cell] = (has(cells_, cell) ? partners_[cell] : 0) | (pair & ~bit(cell));
        if (has_several(partners_[cell])) forks_ |= bit(cell);
      }
      cells_ |= pair;
    }
  }

  /// The moves that make a threat, and those that make two.
  [[nodiscard]] Mask threat_makers() const { return cells_; }
  [[nodiscard]] Mask forks() const { return forks_; }

  /// The cells where an enemy stone leaves no fork standing.
  [[nodiscard]] Mask fork_spoilers() const {
    Mask spoilers = ~Mask{0};
    for (const Cell fork : Cells(forks_)) {
      spoilers &= bit(fork) | (size_of(partners_[fork]) == 2 ? partners_[fork] : 0);
    }
    return spoilers;
  }

 private:
  Mask cells_ = 0;
  Mask forks_ = 0;
  std::array<Mask, most_cells> partners_;  // set for cells_ only
};

/// A line that lacks n stones weighs 2^-n, in units where a filled line weighs `full_line`. Very
/// long lines are rounded up, which only makes the test below more careful.
constexpr std::uint32_t full_line = 1U << 16U;

std::uint32_t weight(Mask missing) {
  return full_line >> static_cast<unsigned>(std::min(size_of(missing), 16));
}

void add_weights(const LiveLines& side, Mask empty, std::uint32_t factor, CellWeights& weights) {
  for (const Mask line : side.lines) {
    const std::uint32_t share = weight(line & empty) * factor;
    for (const Cell cell : Cells(line & empty)) weights[cell] += share;
  }
}

}  // namespace

ProofNode::ProofNode(const Geometry& geometry, const KeyMaker& keys, Stones stones, int plies)
    : keys_(keys),
      plies_(plies),
      outlook_(geometry, stones, plies),
      candidates_(outlook_.empty),
      attacker_wins_(judge()) {}

// Every line in the outlook can be filled in time, so each win found here comes within the limit.
std::optional<bool> ProofNode::judge() {
  const LiveLines& mover = outlook_.mover;
  const LiveLines& enemy = outlook_.enemy;
  if (mover.threats != 0) return mover_attacks();
  if (has_several(enemy.threats)) return !mover_attacks();
  if (attack_is_too_thin()) return false;
  if (enemy.threats != 0) {
    candidates_ = enemy.threats;
    return std::nullopt;
  }
  const Pairs own(mover, outlook_.empty);
  if (own.forks() != 0) return mover_attacks();
  // Any move that neither spoils the enemy's forks nor gains a tempo loses to one of them.
  candidates_ &= Pairs(enemy, outlook_.empty).fork_spoilers() | own.threat_makers();
  if (candidates_ == 0) return !mover_attacks();
  return std::nullopt;
}

// Erdős and Selfridge: a defender who always takes the heaviest cell removes at least as much
// weight as the attacker's next move adds. If the lines weigh less than one filled line on the
// defender's turn, they always will.
bool ProofNode::attack_is_too_thin() const {
  const LiveLines& attack = mover_attacks() ? outlook_.mover : outlook_.enemy;
  std::uint32_t total = 0;
  for (const Mask line : attack.lines) total += weight(line & outlook_.empty);
  if (total >= full_line) return false;
  if (!mover_attacks() || 2 * total < full_line) return true;
  CellWeights weights{};
  add_weights(attack, outlook_.empty, 1, weights);
  return total + *std::max_element(weights.begin(), weights.end()) < full_line;
}

exact::Key ProofNode::key() const {
  const Stones covers{outlook_.mover.cover, outlook_.enemy.cover};
  // A cell on no live line is never the better move, so plies beyond the live cells add nothing.
  const int live_cells = size_of(covers.taken() & outlook_.empty);
  const int plies = std::min(plies_, live_cells - (live_cells + plies_) % 2);
  return keys_.merged(covers, outlook_.empty, static_cast<unsigned>(plies));
}

MoveOrder ProofNode::moves() const {
  CellWeights weights;
  for (const Cell cell : Cells(outlook_.empty)) weights[cell] = 0;
  if (!has_several(candidates_)) return heaviest_first(candidates_, weights);
  add_weights(outlook_.mover, outlook_.empty, mover_attacks() ? 4 : 1, weights);
  add_weights(outlook_.enemy, outlook_.empty, mover_attacks() ? 1 : 4, weights);
  return heaviest_first(Dominance(outlook_).undominated(candidates_), weights);
}

}  // namespace plywise::kinarow
