#include "games/gomoku/engine/policy.hpp"

#include "games/gomoku/engine/fitted.hpp"
#include "search/think.hpp"

namespace plywise::gomoku {

Policy::Policy(const Position& position, const search::Request& request)
    : board_(position), amounts_{search::Tuner(request.tuning)} {
  if (request.uses_network)
    appraiser_.emplace(position.variant(),
                       request.weights ? network_from(*request.weights) : usual_network());
}

search::Score Policy::evaluate() const {
  const auto estimate = [](Score score) {
    return std::clamp(score, -search::largest_estimate, search::largest_estimate);
  };
  if (appraiser_) {
    // The network never learned these two kinds of position, which only a search without pruning
    // asks about.
    if (const int plies = plies_at_a_glance(board_); plies != 0)
      return (plies % 2 == 1 ? 1 : -1) * (search::largest_estimate - plies);
    if (board_.total(board_.waiter(), fives) == 0) return estimate(appraiser_->score(board_));
  }
  const int lead =
      board_.total(board_.mover(), worth_to_mover) - board_.total(board_.waiter(), worth_to_waiter);
  return estimate(tempo + lead / worth_scale);
}

search::Score Policy::search_leaf(const search::Leaf& leaf) {
  if (board_.total(board_.waiter(), fives) == 0) {
    const Score standing = evaluate();
    if (standing >= leaf.beta || board_.total(board_.mover(), good_fours) == 0) return standing;
    return win_by_fours(board_, leaf).value_or(standing);
  }
  if (!leaf.counter.spend()) return 0;
  const auto block = static_cast<Move>(board_.first(board_.waiter(), Threat::five));
  play(block);
  const auto known = verdict(leaf.ply + 1, leaf.line);
  const Score score =
      known ? *known
            : search_leaf({leaf.ply + 1, -leaf.beta, -leaf.alpha, leaf.line, leaf.counter});
  undo(block);
  if (leaf.line != nullptr) leaf.line->insert(leaf.line->begin(), block);
  return -score;
}

search::Report think(const Position& position, const search::Request& request,
                     search::Table& table) {
  return search::think(Policy(position, request), request, table);
}

}  // namespace plywise::gomoku
