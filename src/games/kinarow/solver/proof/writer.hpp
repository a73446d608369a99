// Turns what the prover has found into a certificate.
#pragma once

#include "certificate/file.hpp"
#include "games/kinarow/solver/proof/prover.hpp"

namespace plywise::kinarow {

/// Fills in the records and the body for the side to move's result. Whatever the prover's table has
/// forgotten is searched again. The body is charged to `charge`.
void write_proof(Prover& prover, const Prover::Answers& answers, certificate::Certificate& proof,
                 MemoryAccount& memory, MemoryCharge& charge, Worker& worker);

/// The same for a game that is over.
void write_ending(certificate::Certificate& proof);

}  // namespace plywise::kinarow
