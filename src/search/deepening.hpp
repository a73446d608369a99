// Iterative deepening at the root, with aspiration windows and several lines.
#pragma once

#include "core/random.hpp"
#include "search/request.hpp"
#include "search/search.hpp"

namespace plywise::search {

/// One thread's search of an unfinished position.
template <Searchable Game>
class Deepening {
 public:
  /// Thread 0 is the calling one, which keeps the time and reports.
  Deepening(Game root, int most_plies, const Request& request, TranspositionTable& table,
            Control& control, int thread)
      : request_(request),
        control_(control),
        thread_(thread),
        most_plies_(most_plies),
        counter_(control, thread == 0),
        search_(std::move(root), request.is_selective, table, counter_) {
    list_moves(table);
    lines_ = std::min(request.lines, moves_.size());
    for (std::size_t index = 0; index < lines_; ++index)
      report_.lines.push_back({search_.game().evaluate(), {moves_[index].candidate.move}});
  }

  Report run() {
    // Reductions make a depth reach less far than its name.
    const int reach = request_.is_selective ? 3 : 1;
    const int last = std::min({request_.depth, deepest_ply, reach * most_plies_});
    for (int depth = 1; depth <= last; ++depth) {
      // Odd helpers run a ply ahead, so that the threads do not tread in step.
      const int own_depth = std::min(last, depth + thread_ % 2);
      const ScoredLine before = report_.lines.front();
      for (std::size_t line = 0; line < lines_ && !counter_.has_stopped(); ++line) {
        aspire(own_depth, line);
      }
      if (counter_.has_stopped()) break;
      finish_depth(own_depth);
      if (thread_ == 0 && !is_worth_deepening(before)) break;
    }
    return report_;
  }

 private:
  struct RootMove {
    Candidate candidate{};
    Score bias = 0;
    ScoredLine found{};
  };

  void list_moves(const TranspositionTable& table) {
    Node root;
    root.entry = table.find(search_.game().key(), 0);
    search_.assess(root);
    // Moves that the pressure rules out are remote: a later line or a proof may still need them.
    const Pressure actual = root.pressure;
    for (const Pressure pressure : {actual, Pressure::none}) {
      root.pressure = pressure;
      typename Game::Picker picker(search_.game(), root);
      while (auto candidate = picker.next()) {
        const auto is_same = [&](const RootMove& old) {
          return old.candidate.move == candidate->move;
        };
        if (std::any_of(moves_.begin(), moves_.end(), is_same)) continue;
        if (request_.allows && !request_.allows(candidate->move)) continue;
        if (pressure != actual || moves_.size() >= request_.width.value_or(SIZE_MAX)) {
          candidate->kind = Candidate::Kind::remote;
        }
        const auto span = static_cast<std::uint64_t>(request_.noise) * 2 + 1;
        const auto drawn = static_cast<Score>(mixed(request_.seed + candidate->move) % span);
        moves_.push_back({*candidate, drawn - request_.noise});
      }
    }
  }

  /// Finds the best of the moves from `first` on. A window about its last score cuts more, and is
  /// widened until the score falls inside.
  void aspire(int depth, std::size_t first) {
    const Score last = moves_[first].found.score;
    Score step = search_.game().margins({}).aspiration;
    const bool is_narrow = depth > 3 && is_estimate(last);
    Score alpha = is_narrow ? last - step : -infinity;
    Score beta = is_narrow ? last + step : infinity;
    for (;; step *= 2) {
      const Score score = search_root({depth * one_ply, alpha, beta}, first);
      if (counter_.has_stopped() || (score > alpha && score < beta)) return;
      if (score <= alpha) alpha = is_estimate(score - step) ? score - step : -infinity;
      if (score >= beta) beta = is_estimate(score + step) ? score + step : infinity;
    }
  }

  /// Brings the best move to the place `first`.
  Score search_root(Node node, std::size_t first) {
    search_.assess(node);
    const bool skips_remote = request_.is_selective || request_.width;
    Score best = -infinity;
    for (std::size_t index = first; index < moves_.size() && best < node.beta; ++index) {
      RootMove& move = moves_[index];
      if (skips_remote && index > first && move.candidate.kind == Candidate::Kind::remote &&
          node.alpha >= -likely_win) {
        best = std::max(best, -likely_win);
        continue;
      }
      const Score score = biased_score(node, move, static_cast<int>(index - first) + 1);
      if (counter_.has_stopped()) break;
      best = std::max(best, score);
      if (score <= node.alpha) continue;
      node.alpha = score;
      move.found = {score, {move.candidate.move}};
      if (score < node.beta) {
        const Line& rest = search_.line(1);
        move.found.moves.insert(move.found.moves.end(), rest.begin(), rest.end());
      }
      const auto place = moves_.begin() + static_cast<std::ptrdiff_t>(index);
      std::rotate(moves_.begin() + static_cast<std::ptrdiff_t>(first), place, place + 1);
      if (lines_ == 1) keep_unfinished(moves_.front().found);
    }
    return best;
  }

  Score biased_score(Node node, const RootMove& move, int number) {
    const auto shifted = [](Score score, Score bias) {
      return is_estimate(score) ? std::clamp(score + bias, 1 - likely_win, likely_win - 1) : score;
    };
    node.alpha = shifted(node.alpha, -move.bias);
    node.beta = std::max(shifted(node.beta, -move.bias), node.alpha + 1);
    const Plan plan = search_.plan(node, move.candidate, number, false);
    return shifted(search_.try_move(node, move.candidate, number, plan), move.bias);
  }

  /// A move that has overtaken the last depth's best is worth playing if time ends now. A loss is
  /// not proved until every move has been tried.
  void keep_unfinished(const ScoredLine& found) {
    ScoredLine& kept = report_.lines.front();
    if (is_proved(kept.score) || (found.moves.size() == 1 && found.moves[0] == kept.moves[0]))
      return;
    // Past the window, a likely win may be one that has yet to be questioned.
    const bool is_unquestioned = search_.game().plies_to_limit() != no_limit &&
                                 found.score == likely_win && found.moves.size() == 1;
    const Score before = kept.score;
    kept = checked(found);
    kept.score = is_unquestioned ? before : std::max(kept.score, -likely_win);
  }

  void finish_depth(int depth) {
    std::stable_sort(
        moves_.begin(), moves_.begin() + static_cast<std::ptrdiff_t>(lines_),
        [](const RootMove& a, const RootMove& b) { return a.found.score > b.found.score; });
    // A deeper search can reduce its way past a win that is already proved.
    const ScoredLine earlier = report_.lines.front();
    for (std::size_t index = 0; index < lines_; ++index)
      report_.lines[index] = checked(moves_[index].found);
    if (earlier.score >= least_win && earlier.score > report_.lines.front().score) {
      std::erase_if(report_.lines,
                    [&](const ScoredLine& line) { return line.moves[0] == earlier.moves[0]; });
      report_.lines.insert(report_.lines.begin(), earlier);
      report_.lines.resize(lines_);
    }
    if (request_.is_selective) search_.game().on_depth(report_.lines.front().score);
    report_.depth = depth;
    report_.nodes = counter_.total();
    if (thread_ == 0 && request_.on_depth) request_.on_depth(report_);
  }

  /// A proof is reported only with its whole line.
  static ScoredLine checked(ScoredLine line) {
    if (is_proved(line.score) && win - std::abs(line.score) != std::ssize(line.moves)) {
      line.score = std::clamp(line.score, -likely_win, likely_win);
    }
    return line;
  }

  bool is_worth_deepening(const ScoredLine& before) {
    const ScoredLine& best = report_.lines.front();
    steady_depths_ = best.moves[0] == before.moves[0] ? steady_depths_ + 1 : 0;
    const auto is_decided = [](const ScoredLine& line) { return is_proved(line.score); };
    const bool is_content = !request_.mate_within || best.score >= win_at(*request_.mate_within);
    if (request_.is_selective && is_content &&
        std::all_of(report_.lines.begin(), report_.lines.end(), is_decided)) {
      // Look a little longer for a faster end.
      if (!nodes_at_proof_) nodes_at_proof_ = report_.nodes;
      const bool has_looked = report_.depth > 2 * std::ssize(report_.lines.back().moves) ||
                              report_.nodes > 3 * *nodes_at_proof_ + 20'000;
      if (has_looked) return false;
    }
    const auto is_near = [](const RootMove& move) {
      return move.candidate.kind != Candidate::Kind::remote;
    };
    if (request_.saves_time && std::count_if(moves_.begin(), moves_.end(), is_near) == 1)
      return false;
    if (report_.nodes >= request_.limits.soft_nodes.value_or(UINT64_MAX)) return false;
    const auto& time = request_.limits.time;
    return !time || time->allows_another_depth(control_.elapsed(), steady_depths_,
                                               before.score - best.score);
  }

  const Request& request_;
  Control& control_;
  int thread_;
  int most_plies_;
  NodeCounter counter_;
  Search<Game> search_;
  std::vector<RootMove> moves_;
  std::size_t lines_ = 1;
  Report report_;
  int steady_depths_ = 0;
  std::optional<std::uint64_t> nodes_at_proof_;
};

}  // namespace plywise::search
