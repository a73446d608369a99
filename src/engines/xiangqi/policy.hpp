// Xiangqi as the search sees it.
#pragma once

#include "engines/xiangqi/evaluation.hpp"
#include "engines/xiangqi/picker.hpp"
#include "search/policy.hpp"
#include "search/reductions.hpp"
#include "search/request.hpp"
#include "search/table.hpp"

namespace plywise::xiangqi {

class Policy {
  using Candidate = search::Candidate;
  using Depth = search::Depth;
  using Pressure = search::Pressure;
  using Score = search::Score;
  static constexpr Depth one_ply = search::one_ply;

 public:
  struct Picker : MovePicker {
    Picker(const Policy& policy, Pressure /*pressure*/, const search::Hints& hints)
        : MovePicker(policy.position_, &hints) {}
  };

  static constexpr std::size_t move_limit = move_of(square_count, 0);
  static constexpr Score aspiration = 24;

  explicit Policy(Position position)
      : position_(std::move(position)), placement_(placement_worth(position_.board())) {}

  /// Near the move limit, and in a repetition, a score depends on the way here.
  [[nodiscard]] std::uint64_t key() const {
    auto past = static_cast<std::uint64_t>(std::max(position_.quiet_plies() - 80, 0));
    if (position_.plies_since_repeat(1) > 0) past += position_.plies().size() << 8U;
    return position_.board().key() + past * 0x9E37'79B9'7F4A'7C15;
  }
  [[nodiscard]] std::uint64_t key_after(Move move) const {
    return position_.board().key_after(move);
  }
  [[nodiscard]] static int most_plies() { return search::deepest_ply; }
  void play(Move move);
  void undo(Move move);

  [[nodiscard]] std::optional<Score> outcome(int ply) const;
  std::optional<Score> verdict(int ply, search::Line* line) const;
  [[nodiscard]] Score evaluate() const {
    return std::clamp(xiangqi::evaluate(position_.board(), placement_), -search::largest_estimate,
                      search::largest_estimate);
  }
  Score search_leaf(const search::Leaf& leaf);
  [[nodiscard]] Pressure pressure() const {
    return position_.is_in_check() ? Pressure::forced : Pressure::none;
  }

  /// With only soldiers and guards, having to move is often what loses. And the shallow search
  /// after a pass would miss a threat of mate.
  [[nodiscard]] bool may_pass() const {
    return danger_to(position_.board(), position_.to_move()) < 5 &&
           (position_.board().pieces() & pieces_of(position_.to_move()) & attacking_pieces &
            ~pieces_of(Kind::soldier)) != 0;
  }
  void pass() { position_.pass(); }
  void undo_pass() { position_.undo_pass(); }
  static Depth pass_cost(Depth depth, Score lead) {
    return 3 * one_ply + depth / 4 + std::min(lead / 12, 2 * one_ply);
  }

  static Depth cost(const Candidate& /*candidate*/, Pressure pressure) {
    return pressure == Pressure::forced ? one_ply / 4 : one_ply;
  }
  static Depth reduction(const Candidate& candidate, Pressure pressure, Depth depth, int number) {
    if (pressure == Pressure::forced) return 0;
    const Depth usual = search::late_move_reduction(depth, number, 24);
    if (candidate.kind == Candidate::Kind::forcing)
      return candidate.promise == losing_promise ? usual / 2 : 0;
    return usual + one_ply / 2 - candidate.promise * one_ply / (3 * search::History::limit / 2);
  }
  static int moves_to_try(Pressure pressure, Depth depth, bool is_improving) {
    if (pressure == Pressure::forced) return most_moves;
    return 5 + depth * depth / (one_ply * one_ply) * (is_improving ? 3 : 2) / 2;
  }
  static bool is_futile(const Candidate& candidate, Depth depth, Score shortfall) {
    if (candidate.kind == Candidate::Kind::forcing || depth > 5 * one_ply) return false;
    return shortfall > 60 + 5 * depth ||
           (candidate.promise == losing_promise && depth <= 3 * one_ply);
  }
  static Score razor_margin(Depth depth) { return 250 + depth * depth; }
  static Score futility_margin(Depth depth, bool is_improving) {
    return depth > 3 * one_ply ? search::infinity : 30 + (is_improving ? 5 : 7) * depth;
  }
  static Score singular_margin(Depth depth) { return depth / 5; }

 private:
  [[nodiscard]] Worth change_by(Move move) const;

  Position position_;
  Worth placement_;
};

/// The side to move must have a move.
search::Report think(const Position& position, const search::Request& request,
                     search::Table& table);

}  // namespace plywise::xiangqi
