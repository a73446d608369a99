// Xiangqi as the search sees it.
#pragma once

#include "games/xiangqi/engine/picker.hpp"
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
        : MovePicker(policy.walk_, *policy.experience_, policy.amounts_, hints.best) {}
  };

  using Notes = Experience;
  static constexpr std::size_t move_limit = move_of(square_count, 0);

  explicit Policy(Position position, const search::Request& request = {});

  /// Needed before any search.
  void use_notes(Experience& experience) { experience_ = &experience; }

  /// Near the move limit a score depends on the count. And a mate holds only among paths that have
  /// repeated the same positions: the fastest way to it repeats none, so it ends the game early
  /// only by meeting one that has already stood twice.
  [[nodiscard]] std::uint64_t key() const {
    const auto past = static_cast<std::uint64_t>(std::max(position().quiet_plies() - 80, 0));
    return board().key() + walk_.repeated() + past * 0x9E37'79B9'7F4A'7C15;
  }
  [[nodiscard]] std::uint64_t key_after(Move move) const {
    return board().key_after(move) + walk_.repeated();
  }
  [[nodiscard]] std::uint64_t path_key() const;
  [[nodiscard]] int plies_to_limit() const { return quiet_ply_limit - position().quiet_plies(); }
  int take_cycle_start() { return std::exchange(cycle_start_, search::no_cycle); }
  [[nodiscard]] static int most_plies() { return search::deepest_ply; }
  void play(Move move) { walk_.play(move); }
  void undo(Move move) { walk_.undo(move); }

  std::optional<Score> outcome(int ply);
  std::optional<Score> verdict(int ply, search::Line* line);
  [[nodiscard]] Score evaluate() const;
  Score search_leaf(const search::Leaf& leaf) { return settle_leaf(leaf, true); }
  [[nodiscard]] Pressure pressure() const {
    return position().is_in_check() ? Pressure::forced : Pressure::none;
  }

  [[nodiscard]] Score corrected(Score evaluation) const;
  /// Once one side leads, what is left to find is a mate, or a way out of one. Scores then swing
  /// more, so margins widen; and the network, which knows even games best, is left out.
  void note_root_score(Score score) {
    lead_ = std::abs(score) >= amounts_.decisive_lead ? std::min(std::abs(score), 3000) : 0;
    if (lead_ >= amounts_.network_lead) uses_network_ = false;
  }
  void note_error(Score error, Move best, Depth depth);
  void note_refutation(Move move, std::span<const Move> failures, Depth depth);
  void note_recalled(Move move, Depth depth);
  void note_no_answer(Depth depth, bool is_surprise);
  void note_swing(Score swing);

  /// With only soldiers and guards, having to move is often what loses.
  [[nodiscard]] bool may_pass() const {
    return (board().pieces() & pieces_of(board().to_move()) & major_pieces) != 0;
  }
  void pass() { walk_.pass(); }
  void undo_pass() { walk_.undo_pass(); }
  [[nodiscard]] Depth pass_cost(Depth depth, Score lead) const {
    const Depth usual = amounts_.pass_base + depth * amounts_.pass_slope / one_ply +
                        std::min(lead / amounts_.pass_lead, 3 * one_ply);
    return std::max(usual - amounts_.danger_pass * own_danger(), 2 * one_ply);
  }

  [[nodiscard]] Depth cost(const Candidate& /*candidate*/, Pressure pressure) const {
    // A second lap is walked only to prove a loss by perpetual check, and a third ends the game.
    if (walk_.lap() > 0 && walk_.lap() <= walk_.ply()) return 0;
    return pressure == Pressure::forced ? amounts_.evasion_cost : one_ply;
  }
  [[nodiscard]] Depth reduction(const Candidate& candidate, Pressure pressure, Depth depth,
                                int number) const;
  [[nodiscard]] int moves_to_try(Pressure pressure, Depth depth, bool is_improving) const {
    if (pressure == Pressure::forced) return most_moves;
    const int curve = depth * depth * amounts_.moves_curve / (one_ply * one_ply * 8);
    return amounts_.moves_base + amounts_.danger_moves * enemy_danger() +
           (is_improving ? curve : curve / 2);
  }
  [[nodiscard]] bool is_futile(const Candidate& candidate, Depth depth, Score shortfall) const;
  [[nodiscard]] Score razor_margin(Depth depth) const {
    return amounts_.razor_base + amounts_.razor_curve * depth / one_ply * depth / one_ply +
           amounts_.danger_futile * enemy_danger();
  }
  [[nodiscard]] Score futility_margin(Depth depth, bool is_improving) const {
    if (depth > (lead_ > 0 ? amounts_.decisive_standing_depth : amounts_.standing_depth))
      return search::infinity;
    const Score usual = amounts_.standing_base + amounts_.standing_slope * depth / one_ply -
                        (is_improving ? amounts_.standing_relief : 0);
    return std::max(usual, 10) + amounts_.danger_standing * own_danger() * depth / (2 * one_ply);
  }
  [[nodiscard]] Score singular_margin(Depth depth) const {
    return amounts_.singular_slope * depth / one_ply + lead_ * amounts_.decisive_singular / 100;
  }
  [[nodiscard]] Depth singular_depth() const { return amounts_.singular_depth; }
  [[nodiscard]] Depth singular_extension(Score gap, bool would_cut) const {
    if (gap <= 0) return would_cut ? -amounts_.plural_cost : 0;
    return one_ply + (gap > 40 ? amounts_.singular_more : 0);
  }
  [[nodiscard]] Score aspiration() const {
    return amounts_.aspiration + lead_ * amounts_.decisive_aspiration / 100;
  }

 private:
  [[nodiscard]] const Position& position() const { return walk_.position(); }
  [[nodiscard]] const Board& board() const { return walk_.board(); }
  /// How hard a general is pressed, past what is usual. Near a mate the evaluation is a poor
  /// guide, so less is pruned.
  [[nodiscard]] int danger_to(Side side) const {
    const int usual = lead_ > 0 ? amounts_.decisive_danger_free : amounts_.danger_free;
    const SideAttacks& enemy = walk_.attacks()[other(side)];
    return std::max(enemy.siege + (enemy.corners ? amounts_.danger_cornered : 0) - usual, 0);
  }
  [[nodiscard]] int own_danger() const { return danger_to(board().to_move()); }
  [[nodiscard]] int enemy_danger() const { return danger_to(other(board().to_move())); }
  [[nodiscard]] std::array<Merit*, Experience::situation_count> errors_here() const;
  void credit(Move move, int amount);
  /// Unless it was a capture or a pass, or came before the root.
  [[nodiscard]] std::optional<Move> last_quiet_move() const;
  [[nodiscard]] static int bonus_at(Depth depth, int slope) {
    return std::min(slope * depth / one_ply, Merit::limit / 4);
  }
  Score judge_cycle(int ply, int plies, Score win);
  Score settle_leaf(const search::Leaf& leaf, bool is_first);
  Score check_in_leaf(const search::Leaf& leaf, Score best);
  Score try_in_leaf(Move move, const search::Leaf& leaf, Score best);
  Score evade_in_leaf(const search::Leaf& leaf);

  Walk walk_;
  Amounts amounts_;
  bool uses_network_;
  Score lead_ = 0;  // either side's at the root, if it is decisive
  Experience* experience_ = nullptr;
  int cycle_start_ = search::no_cycle;
};

/// The side to move must have a move.
search::Report think(const Position& position, const search::Request& request,
                     search::Table& table);

}  // namespace plywise::xiangqi
