// A textbook search under a budget.
#pragma once

#include "games/kinarow/rules/position.hpp"
#include "players/player_spec.hpp"

namespace plywise::detail {

/// Searches once, or depth after depth if the budget limits time or nodes. The game must not be
/// over.
BestMove search_textbook(const PlayerSpec& spec, const kinarow::Position& position,
                         const BestOptions& options, const Budget& budget);

/// Gives `exactly` half of the budget's time. If that or the memory runs out, and the player can
/// estimate, deepens for the time that is left.
template <class Exactly>
BestMove exactly_or_deepening(const PlayerSpec& spec, const kinarow::Position& position,
                              const BestOptions& options, const Budget& budget, Exactly exactly) {
  if (!spec.searches() || (!budget.time && !budget.nodes)) return exactly(budget);
  const auto start = std::chrono::steady_clock::now();
  Budget share = budget;
  if (share.time) *share.time /= 2;
  if (share.nodes) *share.nodes /= 2;
  try {
    return exactly(share);
  } catch (const BudgetExceeded& error) {
    if (error.limit() == Limit::stop) throw;
  }
  const auto spent = std::chrono::steady_clock::now() - start;
  if (share.time) share.time = *budget.time - std::chrono::ceil<std::chrono::milliseconds>(spent);
  return search_textbook(spec, position, options, share);
}

}  // namespace plywise::detail
