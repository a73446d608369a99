// Principal variation search, for one thread and any game.
//
// A proved score is always a real one. Whenever a node leaves moves untried it claims no more than
// a likely loss, and when its window asks for a proof it leaves none untried. Nor does it take
// a proof from another path, unless that holds on this one too (path_entries.hpp).
#pragma once

#include "core/fixed_list.hpp"
#include "search/path_entries.hpp"

namespace plywise::search {

struct Node {
  Depth depth;
  Score alpha;
  Score beta;
  int ply;
  /// Whether its exact score and its line are wanted. Otherwise the window is one point wide.
  bool is_principal;
  /// Whether its first move is likely to reach beta.
  bool expects_cut;
  /// Left out, to see whether any other move is as good.
  Move excluded = no_move;

  std::optional<Entry> entry{};
  Pressure pressure = Pressure::none;
  Score evaluation = 0;
  bool is_improving = false;
};

template <SearchPolicy Game>
class Search {
 public:
  /// Unless `is_selective`, nothing is pruned, reduced or extended, and leaves are only evaluated.
  Search(Game root, bool is_selective, Table& table, NodeCounter& counter)
      : game_(std::move(root)), is_selective_(is_selective), table_(table), counter_(counter) {}

  [[nodiscard]] Game& game() { return game_; }
  [[nodiscard]] Hints hints(const Node& node) {
    const Move best = node.entry ? node.entry->move : no_move;
    if constexpr (KeepsNotes<Game>) return {.best = best};
    return history_.hints(node.ply, frame(node.ply).last, best);
  }
  /// The line from the last principal node at this ply.
  [[nodiscard]] Line& line(int ply) { return frame(ply).line; }

  /// Notes the pressure and the evaluation, and whether that is better than two plies ago.
  void assess(Node& node) {
    node.pressure = is_selective_ ? game_.pressure() : Pressure::none;
    node.evaluation = node.pressure == Pressure::forced && node.ply > 0
                          ? -frame(node.ply - 1).evaluation
                          : evaluate();
    frame(node.ply).evaluation = node.evaluation;
    frame(node.ply).depth = node.depth;
    node.is_improving = node.ply < 2 || node.evaluation > frame(node.ply - 2).evaluation;
    history_.forget_killer(node.ply + 2);
  }

  /// The score of the node's `number`th move. Any but the first is expected to fail, so it is tried
  /// with a narrow window and less depth before it is taken seriously.
  Score try_move(const Node& node, const Candidate& candidate, int number, Depth extension = 0) {
    if (!counter_.spend()) return 0;
    const Depth cost = is_selective_ ? game_.cost(candidate, node.pressure) : one_ply;
    const Depth depth = node.depth - cost + extension;
    const Depth reduced = depth - reduction(node, candidate, number);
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

  struct Best {
    Score score = -infinity;
    Move move = no_move;
    /// Moves that were tried before it. The shared history wants only the quiet ones.
    FixedList<Move, 24> failures{};
    /// A win rests on the repetitions that its move does, and a loss on those that any move does.
    int own_cycle_start = no_cycle;
    int any_cycle_start = no_cycle;

    [[nodiscard]] int cycle_start() const {
      if (is_estimate(score)) return no_cycle;
      return score > 0 ? own_cycle_start : any_cycle_start;
    }
  };

  [[nodiscard]] Score evaluate() const {
    if constexpr (KeepsNotes<Game>) {
      if (is_selective_) return game_.corrected(game_.evaluate());
    }
    return game_.evaluate();
  }

  /// A score inside the window is exact. One at or below alpha is an upper bound, and one at or
  /// above beta a lower bound.
  Score search(Node node) {
    if (node.is_principal) line(node.ply).clear();
    const auto known = settle(node);
    note_cycles();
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

  void note_cycles() {
    if constexpr (DependsOnPath<Game>) cycle_start_ = game_.take_cycle_start();
  }

  Score search_unsettled(Node& node) {
    const bool wants_table = node.depth > 0 || node.is_principal || !is_estimate(node.beta);
    if (wants_table) {
      if (const auto score = recall(node)) return *score;
    }
    if (node.depth <= 0 || node.ply >= deepest_ply) return search_leaf(node);
    assess(node);
    if constexpr (KeepsNotes<Game>) {
      game_.note_swing(node.evaluation + frame(node.ply - 1).evaluation);
    }
    if (const auto score = prune(node)) return *score;
    return search_moves(node);
  }

  /// Ends a node whose result is known, or which cannot beat a faster win found elsewhere.
  std::optional<Score> settle(const Node& node) {
    const auto known =
        is_selective_ ? game_.verdict(node.ply, wanted_line(node)) : game_.outcome(node.ply);
    if (known) return known;
    if (node.alpha >= win_at(node.ply + 1)) return node.alpha;
    if (node.beta <= -win_at(node.ply)) return node.beta;
    return std::nullopt;
  }

  std::optional<Score> recall(Node& node) {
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
        if constexpr (KeepsNotes<Game>) game_.note_recalled(entry.move, node.depth);
        return entry.score;
      }
    } else if (entry.is_at_most() && (is_deep_enough || (is_proof && entry.score < 0))) {
      return entry.score;
    }
    return std::nullopt;
  }

  Score search_leaf(const Node& node) {
    if (!is_selective_) return game_.evaluate();
    const Score score =
        game_.search_leaf({node.ply, node.alpha, node.beta, wanted_line(node), counter_});
    note_cycles();
    return score;
  }

  /// Razoring and futility: a position far outside the window is unlikely to come back into it.
  std::optional<Score> prune(Node& node) {
    if (!is_selective_ || node.is_principal || node.pressure == Pressure::forced)
      return std::nullopt;
    if (!is_estimate(node.alpha) || !is_estimate(node.beta)) return std::nullopt;
    Score estimate = node.evaluation;
    if (const auto& entry = node.entry; entry && is_estimate(entry->score)) {
      if (entry->score > estimate ? entry->is_at_least() : entry->is_at_most())
        estimate = entry->score;
    }
    if (estimate + game_.razor_margin(node.depth) <= node.alpha) {
      const Score score = search_leaf(node);
      if (score <= node.alpha || is_proved(score)) return score;
    }
    const Score margin = game_.futility_margin(node.depth, node.is_improving);
    if (node.pressure == Pressure::none && estimate - margin >= node.beta) return estimate;
    if (const auto score = try_passing(node, estimate)) return score;
    // A node that the table does not know has not mattered so far.
    if (node.depth >= 5 * one_ply && (!node.entry || node.entry->move == no_move))
      node.depth -= one_ply;
    return std::nullopt;
  }

  /// A side that reaches beta even without moving would almost surely do so with a move.
  std::optional<Score> try_passing(const Node& node, Score estimate) {
    if constexpr (AllowsPass<Game>) {
      const bool has_just_passed = frame(node.ply).last == no_move;
      if (estimate < node.beta || node.depth < 2 * one_ply || has_just_passed || !game_.may_pass())
        return std::nullopt;
      game_.pass();
      frame(node.ply + 1).last = no_move;
      const Depth depth = node.depth - game_.pass_cost(node.depth, estimate - node.beta);
      const Score score =
          -search({depth, -node.beta, -node.alpha, node.ply + 1, false, !node.expects_cut});
      game_.undo_pass();
      if (score >= node.beta) return is_estimate(score) ? score : node.beta;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_futile(const Node& node, const Candidate& candidate, Score best) const {
    if constexpr (SkipsMoves<Game>) {
      return is_selective_ && best > -likely_win && node.pressure == Pressure::none &&
             is_estimate(node.alpha) &&
             game_.is_futile(candidate, node.depth, node.alpha - node.evaluation);
    }
    return false;
  }

  Score search_moves(Node& node) {
    const Score first_alpha = node.alpha;
    const int worth_trying = game_.moves_to_try(node.pressure, node.depth, node.is_improving);
    typename Game::Picker picker(game_, node.pressure, hints(node));
    Best best;
    int number = 0;
    while (const auto candidate = picker.next()) {
      if (candidate->move == node.excluded) continue;
      if (number > 0 && may_stop(node, *candidate, best.score, number >= worth_trying)) {
        best.score = std::max(best.score, -likely_win);
        break;
      }
      ++number;
      if (is_futile(node, *candidate, best.score)) continue;
      const Depth extension = number == 1 ? singular_extension(node, candidate->move) : 0;
      const Score score = try_move(node, *candidate, number, extension);
      if (counter_.has_stopped()) return 0;
      note_score(node, *candidate, score, best);
      if (score >= node.beta) break;
    }
    cycle_start_ = best.cycle_start();
    if (node.excluded != no_move) return std::max(best.score, -likely_win);
    if (number == 0) return -win_at(node.ply);
    Bound bound = best.score > first_alpha ? Bound::exact : Bound::upper;
    if (best.score >= node.beta) bound = Bound::lower;
    store_entry(table_, game_, node.ply, {best.move, best.score, node.depth, bound}, cycle_start_);
    note_result(node, best, bound);
    return best.score;
  }

  void note_result(const Node& node, const Best& best, Bound bound) {
    if constexpr (KeepsNotes<Game>) {
      if (bound == Bound::upper) game_.note_no_answer(node.depth, node.expects_cut);
      // A bound tells of an error only if the evaluation lies on its wrong side.
      const Score error = best.score - node.evaluation;
      if (node.pressure != Pressure::forced && is_estimate(best.score) &&
          bound != (error > 0 ? Bound::upper : Bound::lower)) {
        game_.note_error(error, best.move, node.depth);
      }
    }
  }

  /// Whether this move and the rest can go untried. A side that has found no defence keeps looking.
  [[nodiscard]] bool may_stop(const Node& node, const Candidate& next, Score best,
                              bool has_tried_enough) const {
    if (!is_selective_) return false;
    if (next.kind == Candidate::Kind::remote) return node.alpha >= -likely_win;
    if (SkipsMoves<Game> && next.kind == Candidate::Kind::forcing) return false;
    return has_tried_enough && best > -likely_win;
  }

  void note_score(Node& node, const Candidate& candidate, Score score, Best& best) {
    if (!is_estimate(score)) {
      if (score > best.score) best.own_cycle_start = cycle_start_;
      best.any_cycle_start = std::min(best.any_cycle_start, cycle_start_);
    }
    best.score = std::max(best.score, score);
    const bool is_wanted = KeepsNotes<Game> || candidate.kind != Candidate::Kind::forcing;
    if (score <= node.alpha) {
      if (is_wanted && best.failures.size() < 24) best.failures.push_back(candidate.move);
      return;
    }
    best.move = candidate.move;
    if (score >= node.beta) {
      if constexpr (KeepsNotes<Game>) {
        game_.note_refutation(best.move, best.failures, node.depth);
      } else {
        history_.note_refutation(node.ply, frame(node.ply).last, best.move, best.failures,
                                 node.depth);
      }
      return;
    }
    node.alpha = score;
    line(node.ply).assign(1, best.move);
    line(node.ply).insert(line(node.ply).end(), line(node.ply + 1).begin(),
                          line(node.ply + 1).end());
  }

  /// More depth for the table's move if it is far better than every other, so that much hangs on
  /// it.
  Depth singular_extension(const Node& node, Move move) {
    if (!is_selective_ || node.depth < game_.singular_depth() || node.pressure == Pressure::forced)
      return 0;
    const auto& entry = node.entry;
    if (!entry || entry->move != move || !entry->is_at_least() || !is_estimate(entry->score) ||
        entry->depth < node.depth - 3 * one_ply || node.ply * one_ply > 3 * node.depth) {
      return 0;
    }
    Node others = node;
    others.beta = entry->score - game_.singular_margin(node.depth);
    others.alpha = others.beta - 1;
    others.depth = node.depth / 2;
    others.is_principal = false;
    others.excluded = move;
    others.entry.reset();
    const Score wanted = others.beta;
    return game_.singular_extension(wanted - search_moves(others), entry->score >= node.beta);
  }

  [[nodiscard]] Depth reduction(const Node& node, const Candidate& candidate, int number) const {
    if (!is_selective_ || number == 1) return 0;
    Depth amount = game_.reduction(candidate, node.pressure, node.depth, number);
    if (amount <= 0) return 0;
    if (node.is_principal) amount -= one_ply;
    if (node.expects_cut) amount += one_ply;
    if (!node.is_improving) amount += one_ply / 2;
    return std::max(amount, 0);
  }

  Line* wanted_line(const Node& node) { return node.is_principal ? &line(node.ply) : nullptr; }
  Frame& frame(int ply) { return frames_[static_cast<std::size_t>(ply)]; }

  Game game_;
  bool is_selective_;
  Table& table_;
  NodeCounter& counter_;
  /// Where the earliest repetition began that the last score rests on, if that is no estimate.
  int cycle_start_ = no_cycle;
  History history_{KeepsNotes<Game> ? 0 : Game::move_limit};
  std::array<Frame, deepest_ply + 2> frames_{};
};

}  // namespace plywise::search
