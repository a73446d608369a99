// A user's game as the search against the clock sees it. Nothing is known of its evaluation, so
// nothing is pruned. Where a side moves twice running, the other makes a pass that costs no depth.
#pragma once

#include "games/own/rulebook.hpp"
#include "search/think.hpp"

namespace plywise::own {

/// Any other move is its place among the legal ones, from 1.
constexpr search::Move forced_pass = UINT16_MAX;

template <class Rules>
class SearchGame : public search::SearchDefaults {
 public:
  class Picker {
   public:
    Picker(const SearchGame& game, const search::Node& node) {
      if (game.must_pass()) {
        ranked_.emplace_back(0, forced_pass);
        return;
      }
      const std::size_t count = game.graph_->move_count(game.node());
      if (count >= forced_pass)
        throw InputError("the engine takes at most 65,534 moves in one position");
      ranked_.reserve(count);
      for (auto move = static_cast<search::Move>(count); move > 0; --move)
        ranked_.emplace_back(move == node.hash_move() ? UINT64_MAX : game.history_of(move), move);
      std::stable_sort(ranked_.begin(), ranked_.end(),
                       [](const auto& a, const auto& b) { return a.first < b.first; });
    }

    std::optional<search::Candidate> next() {
      if (ranked_.empty()) return std::nullopt;
      const search::Move move = ranked_.back().second;
      ranked_.pop_back();
      return search::Candidate{move, search::Candidate::Kind::quiet, 0};
    }

   private:
    std::vector<std::pair<std::uint64_t, search::Move>> ranked_;  // the best last
  };

  explicit SearchGame(const Position<Rules>& root)
      : graph_(root.graph), side_(root.to_move()), path_{root.node} {}

  [[nodiscard]] std::uint64_t key() const {
    return mixed(2 * graph_->serial(node()) + static_cast<std::uint64_t>(side_));
  }
  /// It is not worth asking the rules for a prefetch.
  static std::uint64_t key_after(search::Move /*move*/) { return 0; }

  void play(search::Move move) {
    path_.push_back(move == forced_pass ? node() : graph_->child(node(), move - 1U));
    side_ = other(side_);
  }
  void undo(search::Move /*move*/) {
    path_.pop_back();
    side_ = other(side_);
  }

  std::optional<search::Score> verdict(int ply, search::Line* /*line*/) const {
    if (graph_->move_count(node()) > 0) return std::nullopt;
    const auto winner = graph_->winner(node());
    if (!winner) return 0;
    return winner == side_ ? search::win_at(ply) : -search::win_at(ply);
  }
  [[nodiscard]] search::Score evaluate() const {
    return graph_->evaluation(node()) * (must_pass() ? -1 : 1);
  }
  [[nodiscard]] search::Score quiescence(const search::Leaf& /*leaf*/) const { return evaluate(); }
  static search::Pressure pressure() { return search::Pressure::none; }
  static search::Margins margins(const search::Node& /*node*/) { return {}; }
  static search::Plan plan(const search::Node& /*node*/, const search::Candidate& candidate,
                           int /*number*/, bool /*may_be_futile*/) {
    return {candidate.move == forced_pass ? 0 : search::one_ply};
  }

  void on_searched(const search::Node& searched, const search::Finding& finding) {
    if (finding.move == search::no_move || finding.move == forced_pass) return;
    history_of(finding.move) += static_cast<std::uint64_t>(searched.depth * searched.depth);
  }

 private:
  [[nodiscard]] exact::NodeId node() const { return path_.back(); }
  [[nodiscard]] bool must_pass() const { return graph_->to_move(node()) != side_; }
  std::uint64_t& history_of(search::Move move) const {
    return history_.of(side_, graph_->kind_of_move(node(), move - 1U));
  }

  Graph<Rules>* graph_;
  Side side_;
  std::vector<exact::NodeId> path_;
  mutable exact::MoveHistory history_;
};

inline search::Report without_passes(search::Report report) {
  for (search::ScoredLine& line : report.lines) {
    const auto passes = static_cast<int>(std::erase(line.moves, forced_pass));
    if (search::is_proved(line.score)) line.score += line.score > 0 ? passes : -passes;
  }
  return report;
}

/// The game must not be over.
template <class Rules>
search::Report think(const Position<Rules>& root, const search::Request& asked,
                     search::TranspositionTable& table) {
  std::optional<search::Report> deepest;
  search::Request request = asked;
  request.threads = 1;
  request.limits.batch = 16;  // The rules may be slow.
  request.on_depth = [&](const search::Report& report) {
    deepest = without_passes(report);
    if (asked.on_depth) asked.on_depth(*deepest);
  };
  try {
    return without_passes(search::think([&](std::size_t /*thread*/) { return SearchGame(root); },
                                        search::deepest_ply, request, table));
  } catch (const BudgetExceeded& error) {
    if (!deepest || error.limit() != Limit::memory) throw;
    return *deepest;
  }
}

}  // namespace plywise::own
