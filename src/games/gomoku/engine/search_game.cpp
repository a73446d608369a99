#include "games/gomoku/engine/search_game.hpp"

#include "games/gomoku/engine/fitted.hpp"
#include "search/think.hpp"

namespace plywise::gomoku {

SearchGame::SearchGame(const Position& position, const search::Request& request)
    : board_(position),
      amounts_{search::Tuner(request.tuning)},
      is_selective_(request.is_selective) {
  if (!request.uses_network) return;
  const auto build = [&] { return network_from(*request.weights); };
  nnue_.emplace(position.variant(), request.weights
                                        ? request.weights->built_once<nn::LineNetwork>(build)
                                        : usual_network());
}

search::Score SearchGame::evaluate() const {
  const Score score =
      static_evaluation() + correction_.error(board_.mover()) * amounts_.stones_percent / 100;
  return std::clamp(score, -search::largest_estimate, search::largest_estimate);
}

search::Score SearchGame::static_evaluation() const {
  if (nnue_) {
    // The network never learned these two kinds of position, which only a search without pruning
    // asks about.
    if (const int plies = plies_at_a_glance(board_); plies != 0)
      return (plies % 2 == 1 ? 1 : -1) * (search::largest_estimate - plies);
    if (board_.total(board_.enemy(), fives) == 0) return nnue_->score(board_);
  }
  const int lead =
      board_.total(board_.mover(), worth_to_mover) - board_.total(board_.enemy(), worth_to_enemy);
  return tempo + lead / worth_scale;
}

search::Plan SearchGame::plan(const Node& node, const Candidate& candidate, int number,
                              bool /*may_be_futile*/) const {
  if (node.pressure == Pressure::forced) return {.cost = 0};
  const bool defends = node.pressure == Pressure::threat;
  const search::Forecast forecast(defends ? odds_under_threat : odds_when_free, node,
                                  candidate.prior, number);
  const search::Odds least = -amounts_.hopeless_base -
                             amounts_.hopeless_slope * node.depth / one_ply -
                             (defends ? amounts_.hopeless_defence : 0) -
                             (node.is_principal ? amounts_.hopeless_principal : 0);
  // The evaluation always lies far below a window that asks for a proof, and so tells nothing.
  const int standing = node.alpha >= search::likely_win ? 0 : amounts_.hopeless_standing;
  search::Plan plan{.reduction = search::reduction_for(
                        -forecast.with_standing(amounts_.late_standing) - amounts_.late_free,
                        node.depth, amounts_.late_base, amounts_.late_slope),
                    .is_hopeless = forecast.with_standing(standing) < least,
                    .forecast = forecast.whole()};
  if (!defends) return plan;
  // A counter-four must not push the threat past the horizon.
  const bool counters = candidate.kind == Candidate::Kind::forcing;
  plan.cost = counters ? amounts_.counter_cost : amounts_.defence_cost;
  plan.reduction =
      plan.reduction * amounts_.late_defence / 100 + (counters ? amounts_.late_counter : 0);
  return plan;
}

void SearchGame::on_tried(const Node& node, const Candidate& candidate, const search::Plan& plan,
                          Score score) {
  if (node.pressure == Pressure::forced || !search::is_estimate(node.alpha)) return;
  Recollection(*experience_, board_, node)
      .learn(candidate.move,
             search::lesson_from(plan.forecast, score > node.alpha, amounts_.learning_rate));
}

void SearchGame::on_searched(const Node& node, const search::Finding& finding) {
  if (!is_selective_ || node.pressure == Pressure::forced || node.excluded != search::no_move)
    return;
  if (!finding.corrects(node.evaluation)) return;
  const Score error = finding.score - node.evaluation;
  const Score unused = correction_.error(board_.mover()) * (100 - amounts_.stones_percent) / 100;
  correction_.learn(board_.mover(), std::clamp(error, -300, 300) - unused);
}

search::Score SearchGame::quiescence(const search::Leaf& leaf) {
  if (board_.total(board_.enemy(), fives) == 0) {
    const Score standing = evaluate();
    if (standing >= leaf.beta || board_.total(board_.mover(), any_fours) == 0) return standing;
    return search_vcf(board_, leaf).value_or(standing);
  }
  if (!leaf.counter.spend()) return 0;
  const auto block = static_cast<Move>(board_.first(board_.enemy(), Threat::five));
  play(block);
  const auto known = verdict(leaf.ply + 1, leaf.line);
  const Score score =
      known ? *known : quiescence({leaf.ply + 1, -leaf.beta, -leaf.alpha, leaf.line, leaf.counter});
  undo(block);
  if (leaf.line != nullptr) leaf.line->insert(leaf.line->begin(), block);
  return -score;
}

search::Report think(const Position& position, const search::Request& request,
                     search::TranspositionTable& table) {
  SearchGame root(position, request);
  const auto threads = static_cast<std::size_t>(request.threads);
  auto& cache = table.cache<NetworkCache>();
  cache.scores.set_room(threads << 18U);
  // The table's size stands for how long the search is, and for how much memory it may have.
  cache.rankings.set_room(std::min(threads << 22U, table.bytes() / 6));
  root.use_cache(cache);
  const auto root_for = [&](std::size_t thread) {
    SearchGame own = root;
    own.use_experience(table.histories<Experience>(thread));
    return own;
  };
  return search::think(root_for, position.empty_points(), request, table);
}

}  // namespace plywise::gomoku
