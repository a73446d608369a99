// Xiangqi as the search sees it.
#pragma once

#include "games/xiangqi/engine/picker.hpp"
#include "nn/score_cache.hpp"
#include "search/reductions.hpp"
#include "search/request.hpp"
#include "search/searchable.hpp"
#include "search/transposition_table.hpp"

namespace plywise::xiangqi {

class TableSet;

class SearchGame : public search::SearchDefaults {
  using Candidate = search::Candidate;
  using Depth = search::Depth;
  using Node = search::Node;
  using Pressure = search::Pressure;
  using Score = search::Score;
  static constexpr Depth one_ply = search::one_ply;

 public:
  struct Picker : MovePicker {
    Picker(const SearchGame& game, const Node& node)
        : MovePicker(game.stack_, *game.histories_, game.amounts_, node.hash_move(),
                     game.uses_network_ ? game.stack_.priors() : nullptr) {}
  };

  explicit SearchGame(Position position, const search::Request& request = {});

  /// Needed before any search.
  void use_histories(Histories& histories) { histories_ = &histories; }
  void use_cache(nn::ScoreCache& scores) { scores_ = &scores; }
  void use_tables(const TableSet* known) { tables_ = known; }

  /// Near the move limit a score depends on the count. And a mate holds only among paths that have
  /// repeated the same positions: the fastest way to it repeats none, so it ends the game early
  /// only by meeting one that has already stood twice.
  [[nodiscard]] std::uint64_t key() const {
    const auto past = static_cast<std::uint64_t>(std::max(position().quiet_plies() - 80, 0));
    return board().key() + stack_.repeated() + past * 0x9E37'79B9'7F4A'7C15;
  }
  [[nodiscard]] std::uint64_t key_after(Move move) const {
    return board().key_after(move) + stack_.repeated();
  }
  [[nodiscard]] std::uint64_t path_key() const;
  [[nodiscard]] int plies_to_limit() const { return quiet_ply_limit - position().quiet_plies(); }
  int take_cycle_start() { return std::exchange(cycle_start_, search::no_cycle); }

  void play(Move move) {
    if (move == search::no_move) return stack_.pass();
    if (scores_ != nullptr) scores_->prefetch(board().key_after(move));
    stack_.play(move);
  }
  void undo(Move move) { move == search::no_move ? stack_.undo_pass() : stack_.undo(move); }

  std::optional<Score> verdict(int ply, search::Line* line);
  [[nodiscard]] Score evaluate() const {
    return is_selective_ && histories_ ? corrected(static_evaluation()) : static_evaluation();
  }
  Score quiescence(const search::Leaf& leaf) { return search_captures(leaf, true); }
  [[nodiscard]] Pressure pressure() const {
    return position().is_in_check() ? Pressure::forced : Pressure::none;
  }

  [[nodiscard, gnu::always_inline]] search::Margins margins(const Node& node) const {
    const Depth depth = node.depth;
    return {
        .aspiration = amounts_.aspiration + lead_ * amounts_.decisive_aspiration / 100,
        .razor = amounts_.razor_base + amounts_.razor_curve * depth / one_ply * depth / one_ply +
                 amounts_.danger_futile * enemy_danger(),
        .futility = futility_margin(node),
        .null_move = null_move_cost(node),
        .move_count = move_count(node),
        .tries_forcing_moves = true,
        .singular_depth = amounts_.singular_depth,
        .singular =
            amounts_.singular_slope * depth / one_ply + lead_ * amounts_.decisive_singular / 100,
        .double_extension = amounts_.singular_more,
        .double_singular = amounts_.singular_gap,
        .negative_extension = amounts_.plural_cost,
        .unknown_depth = amounts_.unknown_depth,
        .unknown_principal_depth = amounts_.unknown_principal_depth,
        .raised_alpha_reduction = amounts_.raised_alpha,
        .principal_relief = amounts_.late_principal,
        .reduces_to_leaves = false};  // +9 ± 6 Elo
  }

  [[nodiscard]] search::Plan plan(const Node& node, const Candidate& candidate, int number,
                                  bool may_be_futile) const {
    if (may_be_futile && is_futile(candidate, node.depth, node.alpha - node.evaluation))
      return {.is_futile = true};
    // A second lap is walked only to prove a loss by perpetual check, and a third ends the game.
    const bool is_second_lap = stack_.lap() > 0 && stack_.lap() <= stack_.ply();
    const Depth cost = node.pressure == Pressure::forced ? amounts_.evasion_cost : one_ply;
    return {is_second_lap ? 0 : cost, reduction(candidate, node.pressure, node.depth, number)};
  }

  void on_enter(const Node& node);
  void on_hash_cutoff(const Node& node);
  void on_searched(const Node& node, const search::Finding& finding);
  /// Once one side leads, what is left to find is a mate, or a way out of one. Scores then swing
  /// more, so margins widen.
  void on_depth(Score score) {
    lead_ = std::abs(score) >= amounts_.decisive_lead ? std::min(std::abs(score), 3000) : 0;
    if (lead_ > amounts_.network_lead) uses_network_ = false;
  }

 private:
  [[nodiscard]] Score static_evaluation() const;
  /// By the correction history.
  [[nodiscard]] Score corrected(Score evaluation) const;
  void note_error(Score error, Move best, Depth depth);
  void note_refutation(const search::Finding& finding, Depth depth);
  void note_no_answer(Depth depth, bool is_surprise);

  [[nodiscard]] Depth null_move_cost(const Node& node) const {
    if (!node.expects_cut) return 0;  // +6 ± 8 Elo
    // Zugzwang: with only soldiers and guards, having to move is often what loses.
    if ((board().pieces() & pieces_of(board().to_move()) & major_pieces) == 0) return 0;
    const Depth usual = amounts_.pass_base + node.depth * amounts_.pass_slope / one_ply +
                        std::min((node.estimate - node.beta) / amounts_.pass_lead, 3 * one_ply);
    return std::max(usual - amounts_.danger_pass * enemy_danger(), 2 * one_ply);
  }
  [[nodiscard]] int move_count(const Node& node) const {
    if (node.pressure == Pressure::forced) return most_moves;
    const int curve = node.depth * node.depth * amounts_.moves_curve / (one_ply * one_ply * 8);
    return amounts_.moves_base + amounts_.danger_moves * enemy_danger() +
           (node.is_improving ? curve : curve / 2);
  }
  [[nodiscard]] Score futility_margin(const Node& node) const {
    if (node.depth > (lead_ > 0 ? amounts_.decisive_standing_depth : amounts_.standing_depth))
      return search::infinity;
    const Score usual = amounts_.standing_base + amounts_.standing_slope * node.depth / one_ply -
                        (node.is_improving ? amounts_.standing_relief : 0);
    return std::max(usual, 10) +
           amounts_.danger_standing * own_danger() * node.depth / (2 * one_ply);
  }
  [[nodiscard]] Depth reduction(const Candidate& candidate, Pressure pressure, Depth depth,
                                int number) const;
  /// Whether it takes a major piece out of the attack of a cheaper one.
  [[nodiscard]] bool is_escape(Move move) const;
  [[nodiscard]] bool is_futile(const Candidate& candidate, Depth depth, Score shortfall) const;

  [[nodiscard]] const Position& position() const { return stack_.position(); }
  [[nodiscard]] const Board& board() const { return stack_.board(); }
  /// How hard a general is pressed, past what is usual. Near a mate the evaluation is a poor
  /// guide, so less is pruned.
  [[nodiscard]] int danger_to(Side side) const {
    const int usual = lead_ > 0 ? amounts_.decisive_danger_free : amounts_.danger_free;
    const SideAttacks& enemy = stack_.attacks()[other(side)];
    return std::max(enemy.siege + (enemy.corners ? amounts_.danger_cornered : 0) - usual, 0);
  }
  [[nodiscard]] int own_danger() const { return danger_to(board().to_move()); }
  [[nodiscard]] int enemy_danger() const { return danger_to(other(board().to_move())); }
  [[nodiscard]] std::array<HistoryEntry*, Histories::situation_count> corrections_here() const;
  void credit(Move move, int amount);
  /// Unless it was a capture or a pass, or came before the root.
  [[nodiscard]] std::optional<Move> last_quiet_move() const;
  [[nodiscard]] int bonus_at(Depth depth, int slope) const {
    return std::min(slope * (depth + amounts_.bonus_base) / one_ply, HistoryEntry::limit / 4);
  }
  [[nodiscard]] std::optional<Score> probe(int ply, search::Line* line) const;
  Score judge_cycle(int ply, int plies, Score win);
  Score search_captures(const search::Leaf& leaf, bool is_first);
  Score search_quiet_checks(const search::Leaf& leaf, Score best);
  Score search_leaf_move(Move move, const search::Leaf& leaf, Score best);
  Score search_evasions(const search::Leaf& leaf);

  SearchStack stack_;
  Amounts amounts_;
  bool uses_network_;
  bool is_selective_;
  Score lead_ = 0;  // either side's at the root, if it is decisive
  Histories* histories_ = nullptr;
  nn::ScoreCache* scores_ = nullptr;
  const TableSet* tables_ = nullptr;
  int cycle_start_ = search::no_cycle;
};

/// The side to move must have a move. The tables, if any, are asked after each capture.
search::Report search_position(const Position& position, const search::Request& request,
                               search::TranspositionTable& table, const TableSet* known);

}  // namespace plywise::xiangqi
