// k in a row as the search sees it, for boards that are too large to solve.
#pragma once

#include "games/kinarow/rules/position.hpp"
#include "search/policy.hpp"
#include "search/ranked_moves.hpp"
#include "search/reductions.hpp"
#include "search/request.hpp"
#include "search/table.hpp"

namespace plywise::kinarow {

constexpr search::Move move_of(Cell cell) {
  return static_cast<search::Move>(cell + 1);
}
constexpr Cell cell_of(search::Move move) {
  return Cell{move} - 1;
}

class Policy {
  using Candidate = search::Candidate;
  using Depth = search::Depth;
  using Move = search::Move;
  using Pressure = search::Pressure;
  using Score = search::Score;

 public:
  class Picker {
   public:
    Picker(const Policy& policy, Pressure pressure, const search::Hints& hints);
    std::optional<Candidate> next();

   private:
    search::RankedMoves<most_cells> moves_;
    Mask forcing_;
  };

  static constexpr std::size_t move_limit = most_cells + 1;

  explicit Policy(const Position& position);

  [[nodiscard]] std::uint64_t key() const { return key_of(position_.stones()); }
  [[nodiscard]] std::uint64_t key_after(Move move) const {
    return key_of(position_.stones().after(cell_of(move)));
  }
  [[nodiscard]] int most_plies() const { return size_of(position_.empty()); }
  void play(Move move);
  void undo(Move move);

  [[nodiscard]] std::optional<Score> outcome(int ply) const;
  std::optional<Score> verdict(int ply, search::Line* line) const;
  [[nodiscard]] Score evaluate() const;
  Score search_leaf(const search::Leaf& leaf);
  [[nodiscard]] Pressure pressure() const {
    return sights_.back().waiter.wins != 0 ? Pressure::forced : Pressure::none;
  }

  static Depth cost(const Candidate& /*candidate*/, Pressure pressure) {
    return pressure == Pressure::forced ? 0 : search::one_ply;
  }
  static Depth reduction(const Candidate& candidate, Pressure /*pressure*/, Depth depth,
                         int number) {
    return candidate.kind == Candidate::Kind::forcing
               ? 0
               : search::late_move_reduction(depth, number, 20);
  }
  static int moves_to_try(Pressure /*pressure*/, Depth depth, bool /*is_improving*/) {
    return 6 + 3 * depth / search::one_ply;
  }
  static Score razor_margin(Depth depth) { return 100 + 8 * depth; }
  static Score futility_margin(Depth depth, bool /*is_improving*/) { return 100 + 8 * depth; }
  static Score singular_margin(Depth depth) { return depth / 4; }
  static Depth singular_depth() { return 7 * search::one_ply; }
  static Depth singular_extension(Score gap, bool /*would_cut*/) {
    return gap > 0 ? search::one_ply : 0;
  }
  static Score aspiration() { return 24; }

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
    Prospects waiter;
  };

  static std::uint64_t key_of(Stones stones);
  void look();

  Position position_;
  std::vector<Sight> sights_;  // one for each ply so far
};

/// The game must not be over.
search::Report think(const Position& position, const search::Request& request,
                     search::Table& table);

}  // namespace plywise::kinarow
