#include "games/kinarow/solver/proof/writer.hpp"

#include <stdexcept>

#include "certificate/facts.hpp"

namespace plywise::kinarow {
namespace {

using certificate::Goal;
using certificate::Link;
using exact::Finding;

/// A link, and the finding that it bears out.
struct Answer {
  Link link;
  Finding found;
};

/// Walks the strategy as the search would, but with a right move at every turn. It works zones out
/// afresh, so the certificate holds together whatever the table has kept.
class Writer {
 public:
  Writer(Prover& prover, certificate::Certificate& proof, MemoryAccount& memory,
         MemoryCharge& charge, Worker& worker)
      : prover_(prover), proof_(proof), charge_(charge), worker_(worker), written_(3, 2, memory) {}

  /// For the side that gets its way.
  Link root(const Prover::Answer& answer) {
    const ZoneNode node = prover_.node(answer.question);
    const bool moves = answer.attacker_wins == answer.question.contest.attacker_moves;
    return (moves ? our_turn(node) : their_turn(node)).link;
  }

 private:
  Answer our_turn(ZoneNode node) {
    if (const auto plain = node.glance(true)) {
      Link link;
      if (const auto cell = node.move_in(*plain)) link.reply = static_cast<int>(*cell);
      return {link, *plain};
    }
    const Finding found = prover_.search(node, worker_);
    if (!found.succeeds()) throw std::logic_error("a proved position has no good move");
    const ZoneNode::Child child = node.child_at(node.move_in(found).value());
    Answer answer = their_turn(ZoneNode(node, child));
    answer.link.reply = child.cell;
    answer.found = node.succeed(child, answer.found);
    return answer;
  }

  Answer their_turn(ZoneNode node) {
    worker_.visit();
    const exact::ProofKey key = node.key();
    const exact::Key whole{{key.tag, key.words[0], key.words[1]}};
    std::array<exact::Word, 2> fact{};  // its number, and its zone
    const bool is_known = written_.find(whole, whole.hash(), fact) != exact::Entry::absent;
    const std::optional<Finding> plain = is_known ? std::nullopt : node.glance(true);

    Link link;
    for (const Mask pair : node.pairs()) {
      link.pairs.emplace_back(lowest(pair), lowest(pair & (pair - 1)));
    }
    if (plain && node.is_paired_off()) return {link, *plain};
    if (!is_known) {
      fact = write_fact(key, node.residue().contest, plain);
      written_.store(whole, whole.hash(), true, fact);
    }
    link.fact = fact[0];
    link.symmetry = node.symmetry();
    return {link, Finding::failure(fact[1])};
  }

  std::array<exact::Word, 2> write_fact(const exact::ProofKey& key, Contest contest,
                                        const std::optional<Finding>& plain) {
    const Stones usable{key.words[0], key.words[1]};
    const Goal defence = contest.blocking_only ? Goal::block : Goal::hold;
    certificate::Fact fact{contest.attacker_moves ? defence : Goal::win, 0, usable.mover, {}};
    const Mask zone = plain ? plain->reason : answer_every_move({usable, contest}, fact.links);
    fact.ours = (usable.enemy & ~usable.mover) | zone;
    put_fact(proof_.body, fact, proof_.records);
    if (proof_.body.size() > certificate::largest_body) {
      throw BudgetExceeded(Limit::memory, "the certificate would be larger than 4 GiB");
    }
    // A string that grows holds its old bytes and twice as many new ones for a moment.
    charge_.add(2 * (proof_.body.size() - std::exchange(charged_, proof_.body.size())));
    return {proof_.records++, zone};
  }

  /// Gives the zone. Moves that the table knows an answer to come first, as they need no search.
  Mask answer_every_move(const Question& question, std::vector<Link>& links) {
    ZoneNode node = prover_.node(question);
    static_cast<void>(node.glance(false));
    std::vector<ZoneNode::Child> children;
    while (const auto child = node.next()) children.push_back(*child);
    std::stable_partition(children.begin(), children.end(),
                          [&](const auto& child) { return prover_.knows(child.key); });
    for (const ZoneNode::Child& child : children) {
      if (!node.needs(child)) continue;
      Answer answer = our_turn(ZoneNode(node, child));
      node.refute(child, answer.found);
      links.push_back(std::move(answer.link));
    }
    return prover_.mirrors().original(node.fail().reason, node.symmetry());
  }

  Prover& prover_;
  certificate::Certificate& proof_;
  MemoryCharge& charge_;
  Worker& worker_;
  exact::Memo written_;
  std::size_t charged_ = 0;
};

}  // namespace

void write_proof(Prover& prover, const Prover::Answers& answers, certificate::Certificate& proof,
                 MemoryAccount& memory, MemoryCharge& charge, Worker& worker) {
  Writer writer(prover, proof, memory, charge, worker);
  std::vector<Link> roots;
  const Result result = proof.claim.result;
  // In a draw, each side's strategy is the answer to the other's attack.
  if (result != Result::win) roots.push_back(writer.root(answers.enemy_attacks.value()));
  if (result != Result::loss) roots.push_back(writer.root(answers.mover_attacks.value()));
  for (const Link& root : roots) put_link(proof.body, root, proof.records);
}

void write_ending(certificate::Certificate& proof) {
  for (const Side side : {Side::first, Side::second}) {
    if (proof.claim.backs(side)) put_link(proof.body, Link{}, 0);
  }
}

}  // namespace plywise::kinarow
