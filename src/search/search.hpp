// Principal variation search, for one thread and any game.
//
// A proved score is always a real one. Whenever a node leaves moves untried it claims no more than
// a likely loss, and when its window asks for a proof it leaves none untried. Nor does it take
// a proof from another path, unless that holds on this one too (path_entries.hpp).
#pragma once

#include "core/fixed_list.hpp"
#include "search/path_entries.hpp"

namespace plywise::search {

template <Searchable Game>
class Search {
 public:
  /// Unless `is_selective`, nothing is pruned, reduced or extended, and leaves are only evaluated.
  Search(Game root, bool is_selective, TranspositionTable& table, NodeCounter& counter)
      : game_(std::move(root)), is_selective_(is_selective), table_(table), counter_(counter) {}

  [[nodiscard]] Game& game() { return game_; }
  /// The line from the last principal node at this ply.
  [[nodiscard]] Line& line(int ply) { return frame(ply).line; }

  /// Notes the pressure and the evaluation, and whether that is better than two plies ago.
  void assess(Node& node) {
    node.pressure = is_selective_ ? game_.pressure() : Pressure::none;
    node.evaluation = node.pressure == Pressure::forced && node.ply > 0
                          ? -frame(node.ply - 1).evaluation
                          : game_.evaluate();
    frame(node.ply).evaluation = node.evaluation;
    frame(node.ply).depth = node.depth;
    node.is_improving = node.ply < 2 || node.evaluation > frame(node.ply - 2).evaluation ||
                        (node.evaluation >= node.beta && game_.margins(node).improves_at_beta);
    node.last = frame(node.ply).last;
    if (node.ply > 0) {
      node.before_last = frame(node.ply - 1).last;
      node.parent_evaluation = frame(node.ply - 1).evaluation;
    }
    game_.on_enter(node);
  }

  [[nodiscard]] Plan plan(const Node& node, const Candidate& candidate, int number,
                          bool may_be_futile) const {
    if (!is_selective_) return {};
    Plan plan = game_.plan(node, candidate, number, may_be_futile);
    plan.reduction = number == 1 ? 0 : late_move_reduction(node, plan.reduction);
    if (const Depth left = node.depth - plan.cost;
        left > one_ply && !game_.margins(node).reduces_to_leaves)
      plan.reduction = std::min(plan.reduction, left - 1);
    return plan;
  }

  /// The score of the node's `number`th move. Any but the first is expected to fail, so it is tried
  /// with a narrow window and less depth before it is taken seriously.
  Score try_move(const Node& node, const Candidate& candidate, int number, const Plan& plan) {
    if (!counter_.spend()) return 0;
    const Depth depth = node.depth - plan.cost;
    const Depth reduced = depth - plan.reduction;
    if (reduced > 0) table_.prefetch(game_.key_after(candidate.move));
    game_.play(candidate.move);
    frame(node.ply + 1).last = candidate.move;

    const auto probe = [&](Depth given, bool expects_cut) {
      return -search({given, -node.alpha - 1, -node.alpha, node.ply + 1, false, expects_cut});
    };
    Score score = infinity;
    if (reduced < depth && depth > 0) score = probe(reduced, true);
    if (score > node.alpha && (number > 1 || !node.is_principal)) {
      score = probe(depth, !node.expects_cut);
    }
    if (node.is_principal && (number == 1 || (score > node.alpha && score < node.beta))) {
      score = -search({depth, -node.beta, -node.alpha, node.ply + 1, true, false});
    }
    game_.undo(candidate.move);
    return score;
  }

 private:
  struct Frame {
    Move last = no_move;
    Score evaluation = 0;
    Depth depth = 0;
    Line line{};
  };

  /// What goes with a node's best score.
  struct Best {
    Move move = no_move;
    FixedList<Candidate, 64> failures{};
    /// A win rests on the repetitions that its move does, and a loss on those that any move does.
    int own_cycle_start = no_cycle;
    int any_cycle_start = no_cycle;

    [[nodiscard]] int cycle_start(Score score) const {
      if (is_estimate(score)) return no_cycle;
      return score > 0 ? own_cycle_start : any_cycle_start;
    }
  };

  /// A score inside the window is exact. One at or below alpha is an upper bound, and one at or
  /// above beta a lower bound.
  Score search(Node node) {
    if (node.is_principal) line(node.ply).clear();
    const auto known = settle(node);
    cycle_start_ = game_.take_cycle_start();
    if (!known) return search_unsettled(node);
    return std::abs(*known) == likely_win ? question_verdict(node, *known) : *known;
  }

  /// A verdict that is only likely stands, unless the window asks whether it is more or less than
  /// that, and a search then finds a proof or a draw.
  Score question_verdict(Node node, Score likely) {
    const Score asked = likely > 0 ? node.beta : -node.alpha;
    const int start = std::exchange(cycle_start_, no_cycle);
    if (asked > likely_win) {
      Node proof = node;
      proof.depth = std::max(node.depth, one_ply);
      const Score score = search_unsettled(proof);
      if (likely > 0 ? score > likely : score < likely) return score;
    }
    if (asked >= likely_win && start != no_cycle && can_draw(node, likely, start)) {
      if (node.is_principal) line(node.ply).clear();
      return 0;
    }
    cycle_start_ = start;
    return likely;
  }

  /// A side that would lose by keeping to any one cycle may draw by going from one to another. Its
  /// other moves are searched as deep as they were when the cycle began.
  bool can_draw(const Node& node, Score likely, int cycle_start) {
    const Score alpha = likely > 0 ? 0 : -1;
    const Depth depth = std::max(frame(cycle_start).depth, one_ply);
    Node again{depth, alpha, alpha + 1, node.ply, false, likely > 0};
    cycle_start_ = no_cycle;
    const Score score = search_unsettled(again);
    return likely > 0 ? score <= 0 : score >= 0;
  }

  Score search_unsettled(Node& node) {
    const bool wants_table = node.depth > 0 || node.is_principal || !is_estimate(node.beta);
    if (wants_table) {
      if (const auto score = probe_table(node)) return *score;
    }
    if (node.depth <= 0 || node.ply >= deepest_ply) return quiescence(node);
    assess(node);
    if (!may_prune(node)) return search_moves(node);
    if (const auto score = node.is_principal ? std::nullopt : prune(node)) return *score;
    if (!node.is_principal) node.depth += game_.margins(node).extension;
    // Internal iterative reduction: a node that the table does not know has not mattered so far.
    const Depth least = node.is_principal ? game_.margins(node).unknown_principal_depth
                                          : game_.margins(node).unknown_depth;
    if (node.depth >= least && node.hash_move() == no_move) node.depth -= one_ply;
    return search_moves(node);
  }

  [[nodiscard]] bool may_prune(const Node& node) const {
    return is_selective_ && node.pressure != Pressure::forced && is_estimate(node.alpha) &&
           is_estimate(node.beta);
  }

  /// Ends a node whose result is known; and, by mate distance pruning, one that cannot beat a
  /// faster win found elsewhere.
  std::optional<Score> settle(const Node& node) {
    if (const auto known = game_.verdict(node.ply, wanted_line(node))) return known;
    if (node.alpha >= win_at(node.ply + 1)) return node.alpha;
    if (node.beta <= -win_at(node.ply)) return node.beta;
    return std::nullopt;
  }

  std::optional<Score> probe_table(Node& node) {
    const auto recalled = find_entry(table_, game_, node.ply);
    if (!recalled) return std::nullopt;
    const Entry& entry = node.entry.emplace(recalled->entry);
    cycle_start_ = recalled->cycle_start;
    const bool is_proof = is_selective_ && entry.is_proof();
    if (node.is_principal) {
      // Its line is wanted, so it follows a proof to the end and takes no short cut.
      if (is_proof) node.depth = std::max(node.depth, one_ply);
      return std::nullopt;
    }
    // A likely verdict on a cycle may have been stored before anything had questioned it.
    if (entry.reach > 0 && std::abs(entry.score) == likely_win &&
        !(is_estimate(node.alpha) && is_estimate(node.beta)))
      return std::nullopt;
    const bool is_deep_enough =
        is_selective_ ? entry.depth >= node.depth : entry.depth == node.depth;
    if (entry.score >= node.beta) {
      if (entry.is_at_least() && (is_deep_enough || (is_proof && entry.score > 0))) {
        game_.on_hash_cutoff(node);
        return entry.score;
      }
    } else if (entry.is_at_most() && (is_deep_enough || (is_proof && entry.score < 0))) {
      return entry.score;
    }
    return std::nullopt;
  }

  Score quiescence(const Node& node) {
    if (!is_selective_) return game_.evaluate();
    const Score score =
        game_.quiescence({node.ply, node.alpha, node.beta, wanted_line(node), counter_});
    cycle_start_ = game_.take_cycle_start();
    return score;
  }

  /// Razoring and reverse futility pruning: a position far outside the window is unlikely to come
  /// back into it.
  std::optional<Score> prune(Node& node) {
    node.estimate = node.evaluation;
    if (const auto& entry = node.entry; entry && is_estimate(entry->score)) {
      if (entry->score > node.estimate ? entry->is_at_least() : entry->is_at_most())
        node.estimate = entry->score;
    }
    if (node.estimate + game_.margins(node).razor <= node.alpha) {
      const Score score = quiescence(node);
      if (score <= node.alpha || is_proved(score)) return score;
    }
    if (node.pressure == Pressure::none &&
        node.estimate - game_.margins(node).futility >= node.beta)
      return node.estimate;
    return try_null_move(node);
  }

  /// A side that reaches beta even without moving would almost surely do so with a move.
  std::optional<Score> try_null_move(const Node& node) {
    if (node.estimate < node.beta || node.depth < 2 * one_ply || node.last == no_move)
      return std::nullopt;
    const Depth cost = game_.margins(node).null_move;
    if (cost == 0) return std::nullopt;
    game_.play(no_move);
    frame(node.ply + 1).last = no_move;
    const Score score = -search(
        {node.depth - cost, -node.beta, -node.alpha, node.ply + 1, false, !node.expects_cut});
    game_.undo(no_move);
    if (score < node.beta) return std::nullopt;
    return is_estimate(score) ? score : node.beta;
  }

  Score search_moves(Node& node) {
    const Score first_alpha = node.alpha;
    const int move_count = game_.margins(node).move_count;
    typename Game::Picker picker(game_, node);
    Best best;
    int number = 0;
    while (const auto candidate = picker.next()) {
      if (candidate->move == node.excluded) continue;
      if (number > 0 && may_stop(node, *candidate, number >= move_count)) {
        node.best_score = std::max(node.best_score, -likely_win);
        break;
      }
      ++number;
      Plan planned = plan(node, *candidate, number,
                          node.best_score > -likely_win && node.pressure == Pressure::none &&
                              is_estimate(node.alpha));
      if (planned.is_hopeless && node.best_score > -likely_win) break;
      if (planned.is_futile) continue;
      if (number == 1) planned.cost -= singular_extension(node, candidate->move);
      const Score score = try_move(node, *candidate, number, planned);
      if (counter_.has_stopped()) return 0;
      game_.on_tried(node, *candidate, planned, score);
      note_score(node, *candidate, score, best);
      if (score >= node.beta) break;
    }
    cycle_start_ = best.cycle_start(node.best_score);
    if (number == 0 && node.excluded == no_move) return -win_at(node.ply);

    Bound bound = node.best_score > first_alpha ? Bound::exact : Bound::upper;
    if (node.best_score >= node.beta) bound = Bound::lower;
    game_.on_searched(node, {node.best_score, bound, best.move, best.failures});
    if (node.excluded != no_move) return std::max(node.best_score, -likely_win);
    store_entry(table_, game_, node.ply, {best.move, node.best_score, node.depth, bound},
                cycle_start_);
    return node.best_score;
  }

  /// Late move pruning: whether this move and the rest can go untried. A side that has found no
  /// defence keeps looking.
  [[nodiscard]] bool may_stop(const Node& node, const Candidate& next,
                              bool has_tried_enough) const {
    if (!is_selective_) return false;
    if (next.kind == Candidate::Kind::remote) return node.alpha >= -likely_win;
    if (next.kind == Candidate::Kind::forcing && game_.margins(node).tries_forcing_moves)
      return false;
    return has_tried_enough && node.best_score > -likely_win;
  }

  void note_score(Node& node, const Candidate& candidate, Score score, Best& best) {
    if (!is_estimate(score)) {
      if (score > node.best_score) best.own_cycle_start = cycle_start_;
      best.any_cycle_start = std::min(best.any_cycle_start, cycle_start_);
    }
    node.best_score = std::max(node.best_score, score);
    if (score <= node.alpha) {
      if (best.failures.size() < 64) best.failures.push_back(candidate);
      return;
    }
    best.move = candidate.move;
    if (score >= node.beta) return;
    node.alpha = score;
    if (is_selective_ && is_estimate(score) && node.depth > 5 * one_ply / 2 &&
        node.depth < 13 * one_ply)
      node.depth -= game_.margins(node).raised_alpha_reduction;
    line(node.ply).assign(1, best.move);
    line(node.ply).insert(line(node.ply).end(), line(node.ply + 1).begin(),
                          line(node.ply + 1).end());
  }

  /// More depth for the table's move if it is far better than every other, so that much hangs on
  /// it. Allowing it down to twice the root's depth gave Xiangqi +6 ± 8 Elo.
  Depth singular_extension(const Node& node, Move move) {
    if (!is_selective_ || node.depth < game_.margins(node).singular_depth ||
        node.pressure == Pressure::forced)
      return 0;
    const auto& entry = node.entry;
    if (!entry || entry->move != move || !entry->is_at_least() || !is_estimate(entry->score) ||
        entry->depth < node.depth - 3 * one_ply || node.ply * one_ply > 2 * frame(0).depth) {
      return 0;
    }
    Node others = node;
    others.beta = entry->score - game_.margins(node).singular;
    others.alpha = others.beta - 1;
    others.depth = node.depth / 2;
    others.is_principal = false;
    others.excluded = move;
    others.entry.reset();
    const Score wanted = others.beta;
    const Score gap = wanted - search_moves(others);
    if (gap <= 0) return entry->score >= node.beta ? -game_.margins(node).negative_extension : 0;
    return one_ply +
           (gap > game_.margins(node).double_singular ? game_.margins(node).double_extension : 0);
  }

  [[nodiscard]] Depth late_move_reduction(const Node& node, Depth amount) const {
    if (amount <= 0) return 0;
    if (node.is_principal) amount -= node.ply == 0 ? one_ply : game_.margins(node).principal_relief;
    if (node.expects_cut) amount += one_ply;
    if (!node.is_improving) amount += one_ply / 2;
    return std::max(amount, 0);
  }

  Line* wanted_line(const Node& node) { return node.is_principal ? &line(node.ply) : nullptr; }
  Frame& frame(int ply) { return frames_[static_cast<std::size_t>(ply)]; }

  Game game_;
  bool is_selective_;
  TranspositionTable& table_;
  NodeCounter& counter_;
  /// Where the earliest repetition began that the last score rests on, if that is no estimate.
  int cycle_start_ = no_cycle;
  std::array<Frame, deepest_ply + 2> frames_{};
};

}  // namespace plywise::search
