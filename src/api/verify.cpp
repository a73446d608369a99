#include <fmt/format.h>

#include "certificate/check.hpp"
#include "core/call.hpp"
#include "platform/files.hpp"
#include "players/proof_player.hpp"
#include "plywise/proof.hpp"

namespace plywise {

Verification verify(std::string_view bytes, const Budget& budget) {
  Call call(budget);
  Verification verification;
  try {
    MemoryCharge charge(call.memory);
    charge.add(bytes.size());
    const certificate::Certificate proof = certificate::unpack(bytes, charge);
    verification.game = detail::claimed_game(proof.claim);
    verification.records = proof.records;
    Worker worker(call.meter);
    certificate::check(proof, call.memory, worker);
    verification.result = proof.claim.result;
  } catch (const certificate::Flaw& flaw) {
    verification.flaw = flaw.what();
  }
  return verification;
}

void hold_to(Verification& verification, const Game& game) {
  if (!verification.valid() || !verification.game) return;
  const Game& claimed = *verification.game;
  const auto outcome = game.outcome();
  if (claimed.name() != game.name()) {
    verification.flaw = fmt::format("it is about {}, not {}", claimed.name(), game.name());
  } else if (claimed.position() != game.position() || claimed.to_move() != game.to_move()) {
    verification.flaw = "it is about another position";
  } else if (const auto own = claimed.outcome();
             outcome && (!own || own->winner != outcome->winner)) {
    verification.flaw = fmt::format(
        "the moves have already ended the game, {} ({})",
        outcome->winner ? fmt::format("and {} has lost", game.side_name(other(*outcome->winner)))
                        : "in a draw",
        outcome->reason);
  }
  if (!verification.flaw.empty()) verification.result.reset();
}

std::string read_certificate(const std::string& path) {
  return read_file(path, certificate::largest_body);
}

}  // namespace plywise
