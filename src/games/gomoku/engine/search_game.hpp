// Gomoku and Renju as the search sees them.
#pragma once

#include "games/gomoku/engine/amounts.hpp"
#include "games/gomoku/engine/picker.hpp"
#include "games/gomoku/engine/stone_correction.hpp"
#include "games/gomoku/engine/tactics.hpp"
#include "search/request.hpp"
#include "search/transposition_table.hpp"

namespace plywise::gomoku {

class SearchGame : public search::SearchDefaults {
  using Candidate = search::Candidate;
  using Depth = search::Depth;
  using Move = search::Move;
  using Node = search::Node;
  using Pressure = search::Pressure;
  using Score = search::Score;
  static constexpr Depth one_ply = search::one_ply;

 public:
  struct Picker : MovePicker {
    Picker(const SearchGame& game, const Node& node)
        : MovePicker(game.board_, node, game.amounts_, game.nnue_ ? &*game.nnue_ : nullptr,
                     *game.experience_) {}
  };

  explicit SearchGame(const Position& position, const search::Request& request = {});

  /// Needed before any moves are picked.
  void use_experience(Experience& experience) { experience_ = &experience; }
  void use_cache(NetworkCache& cache) {
    if (nnue_) nnue_->use_cache(cache);
  }

  [[nodiscard]] std::uint64_t key() const { return board_.key(); }
  [[nodiscard]] std::uint64_t key_after(Move move) const { return board_.key_after(move); }
  void play(Move move) {
    correction_.add(board_.mover(), move);
    if (nnue_) nnue_->prefetch(key_after(move));
    board_.play(move);
  }
  void undo(Move move) {
    board_.undo(move);
    correction_.take_back();
  }

  std::optional<Score> verdict(int ply, search::Line* line) {
    return is_selective_ ? gomoku::verdict(board_, ply, line) : outcome(board_, ply);
  }

  [[nodiscard]] Score evaluate() const;
  Score quiescence(const search::Leaf& leaf);

  [[nodiscard]] Pressure pressure() const {
    if (board_.total(board_.enemy(), fives) > 0) return Pressure::forced;
    if (board_.may_run_out_of_moves(board_.mover())) return Pressure::none;
    return board_.total(board_.enemy(), open_fours) > 0 ? Pressure::threat : Pressure::none;
  }

  [[nodiscard, gnu::always_inline]] search::Margins margins(const Node& node) const {
    const Depth depth = node.depth;
    const Depth standing = depth - (node.is_improving ? one_ply / 2 : 0);
    return {
        .aspiration = amounts_.aspiration,
        .razor = amounts_.razor_base + amounts_.razor_slope * depth / one_ply,
        .futility = amounts_.standing_base + amounts_.standing_slope * standing / one_ply,
        .singular_depth = amounts_.singular_depth,
        .singular = amounts_.singular_slope * depth / one_ply,
        .double_extension = amounts_.singular_more,
        .negative_extension = amounts_.plural_cost,
        .unknown_depth = amounts_.unknown_depth,
        .extension = std::clamp(node.estimate - node.beta, 0, 80) * amounts_.lead_extension / 80,
        .raised_alpha_reduction = amounts_.raised_alpha,
        .improves_at_beta = true};  // +9 ± 9 Elo
  }

  [[nodiscard]] search::Plan plan(const Node& node, const Candidate& candidate, int number,
                                  bool may_be_futile) const;

  void on_tried(const Node& node, const Candidate& candidate, const search::Plan& plan,
                Score score);
  void on_searched(const Node& node, const search::Finding& finding);

 private:
  [[nodiscard]] Score static_evaluation() const;

  PatternBoard board_;
  mutable std::optional<Nnue> nnue_;
  Amounts amounts_;
  bool is_selective_;
  StoneCorrection correction_;
  Experience* experience_ = nullptr;
};

/// The game must not be over.
search::Report think(const Position& position, const search::Request& request,
                     search::TranspositionTable& table);

}  // namespace plywise::gomoku
