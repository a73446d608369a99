// How hard a position looks to prove. This steers the search, and no result depends on it.
#pragma once

#include "exact/proof_table.hpp"
#include "games/kinarow/solver/proof/residue.hpp"

namespace plywise::kinarow {

exact::Costs guess_costs(const Residue& residue);

}  // namespace plywise::kinarow
