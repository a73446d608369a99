// k in a row as the search sees it, for boards that are too large to solve.
#pragma once

#include "games/kinarow/rules/position.hpp"
#include "search/history.hpp"
#include "search/ranked_moves.hpp"
#include "search/reductions.hpp"
#include "search/request.hpp"
#include "search/transposition_table.hpp"

namespace plywise::kinarow {

constexpr search::Move move_of(Cell cell) {
  return static_cast<search::Move>(cell + 1);
}
constexpr Cell cell_of(search::Move move) {
  return Cell{move} - 1;
}

class SearchGame : public search::SearchDefaults {
  using Candidate = search::Candidate;
  using Move = search::Move;
  using Node = search::Node;
  using Pressure = search::Pressure;
  using Score = search::Score;

 public:
  class Picker {
   public:
    Picker(const SearchGame& game, const Node& node);
    std::optional<Candidate> next();

   private:
    search::RankedMoves<most_cells> moves_;
    Mask forcing_;
  };

  explicit SearchGame(const Position& position, const search::Request& request = {});

  [[nodiscard]] std::uint64_t key() const { return key_of(position_.stones()); }
  [[nodiscard]] std::uint64_t key_after(Move move) const {
    return key_of(position_.stones().after(cell_of(move)));
  }
  void play(Move move);
  void undo(Move move);

  std::optional<Score> verdict(int ply, search::Line* line) const;
  [[nodiscard]] Score evaluate() const;
  Score quiescence(const search::Leaf& leaf);
  [[nodiscard]] Pressure pressure() const {
    return sights_.back().enemy.wins != 0 ? Pressure::forced : Pressure::none;
  }

  static search::Margins margins(const Node& node) {
    return {.razor = 100 + 8 * node.depth,
            .futility = 100 + 8 * node.depth,
            .move_count = 6 + 3 * node.depth / search::one_ply,
            .singular_depth = 7 * search::one_ply,
            .singular = node.depth / 4};
  }
  static search::Plan plan(const Node& node, const Candidate& candidate, int number,
                           bool /*may_be_futile*/) {
    const bool is_forcing = candidate.kind == Candidate::Kind::forcing;
    return {node.pressure == Pressure::forced ? 0 : search::one_ply,
            is_forcing ? 0 : search::late_move_reduction(node.depth, number, 20)};
  }

  void on_enter(const Node& node) { history_.on_enter(node); }
  void on_searched(const Node& node, const search::Finding& finding) {
    history_.on_searched(node, finding);
  }

 private:
  /// What the lines that are still open to one side offer it.
  struct Prospects {
    Mask wins = 0;     // cells that fill a line
    Mask threats = 0;  // cells that leave a line one short
    int worth = 0;
    bool has_line = false;
  };
  struct Sight {
    Prospects mover;
    Prospects enemy;
  };

  static std::uint64_t key_of(Stones stones);
  void look();

  Position position_;
  bool is_selective_;
  search::History history_{most_cells + 1};
  std::vector<Sight> sights_;  // one for each ply so far
};

/// The game must not be over.
search::Report think(const Position& position, const search::Request& request,
                     search::TranspositionTable& table);

}  // namespace plywise::kinarow
