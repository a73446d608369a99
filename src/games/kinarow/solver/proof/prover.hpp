// Win, draw or loss on the large boards, by proof-number search.
#pragma once

#include "games/kinarow/solver/proof/zone_node.hpp"

namespace plywise::kinarow {

/// Can the attacker win from here?
struct Question {
  Stones usable;  // for each side, its own stones and the empty cells
  Contest contest;
};

/// Safe to share between threads. The Geometry and the table must outlive it. Games are unfinished.
class Prover {
 public:
  Prover(const Geometry& geometry, exact::ProofTable& table)
      : geometry_(geometry), mirrors_(geometry), table_(table) {}

  /// Whether the attacker wins, and the question that showed it.
  struct Answer {
    bool attacker_wins;
    Question question;
  };

  struct Answers {
    std::optional<Answer> mover_attacks;
    std::optional<Answer> enemy_attacks;

    /// For the side to move, once the answers settle it.
    [[nodiscard]] std::optional<Result> result() const;
  };

  /// Asks for both sides in turn, until the result is known.
  Answers settle(Stones stones, Worker& worker);
  Answer settle_attack(Stones stones, bool by_mover, Worker& worker);
  /// A move that achieves the result, unless that is a loss.
  std::optional<Cell> good_move(Stones stones, const Answers& answers, Worker& worker);

  [[nodiscard]] ZoneNode node(const Question& question) const {
    return {geometry_, mirrors_, question.usable, question.contest};
  }
  /// What the table or a search says of the node, which is left as it is.
  exact::Finding search(const ZoneNode& node, Worker& worker,
                        std::uint64_t most_nodes = UINT64_MAX / 2);

  bool knows(const exact::ProofKey& key) {
    const auto found = table_.find(key, key.hash());
    return found && found->is_settled();
  }

  [[nodiscard]] const Mirrors& mirrors() const { return mirrors_; }

 private:
  std::optional<Answer> try_attack(Stones stones, bool by_mover, std::uint64_t nodes,
                                   Worker& worker);
  std::optional<bool> attacker_wins(const Question& question, std::uint64_t nodes, Worker& worker);

  const Geometry& geometry_;
  Mirrors mirrors_;
  exact::ProofTable& table_;
  exact::BusyNodes busy_;
};

}  // namespace plywise::kinarow
