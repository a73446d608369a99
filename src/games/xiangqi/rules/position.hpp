// A game of Xiangqi, with as much of its past as the Asian rules need.
#pragma once

#include <span>
#include <vector>

#include "core/playable.hpp"
#include "games/xiangqi/rules/board.hpp"

namespace plywise::xiangqi {

constexpr int quiet_ply_limit = 120;
/// Of each side's checks since the last capture, this many count toward the limit.
constexpr int most_checks_counted = 10;

struct Verdict {
  std::optional<Side> winner;
  std::string_view reason;
};

class Position {
 public:
  using Move = xiangqi::Move;

  /// A move, and what it overwrote.
  struct Ply {
    std::uint64_t key;
    Move move;
    std::uint8_t captured;
    bool was_in_check;
    std::array<std::uint8_t, 2> checks;
    int quiet_plies;
    int repeatable_plies;
  };

  explicit Position(const Board& board, int quiet_plies = 0, int move_number = 1);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Side to_move() const { return board_.to_move(); }
  [[nodiscard]] bool is_in_check() const { return is_in_check_; }
  [[nodiscard]] const std::vector<Ply>& plies() const { return plies_; }
  /// Since the last capture, without a side's checks past its tenth and the answers to those.
  [[nodiscard]] int quiet_plies() const { return quiet_plies_; }
  /// Since the last capture, and at most one more than are counted.
  [[nodiscard]] int checks_by(Side side) const { return checks_[index_of(side)]; }
  /// The plies since the last capture or pass: no earlier position can come again.
  [[nodiscard]] std::span<const Ply> repeatable_plies() const {
    return std::span(plies_).last(static_cast<std::size_t>(repeatable_plies_));
  }
  [[nodiscard]] int move_number() const {
    return (first_ply_ + static_cast<int>(plies_.size())) / 2 + 1;
  }

  /// Only a side without a move ends play. The other verdicts are a referee's, and play may go on.
  [[nodiscard]] Moves legal_moves() const { return board_.legal_moves(); }
  [[nodiscard]] bool is_over() const { return legal_moves().empty(); }
  [[nodiscard]] std::optional<Side> winner() const {
    return is_over() ? std::optional(other(to_move())) : std::nullopt;
  }

  [[nodiscard]] std::optional<Verdict> verdict() const;
  [[nodiscard]] bool has_dead_material() const { return (board_.pieces() & attacking_pieces) == 0; }

  /// How many plies ago this position stood for the `times`th time before now, or 0.
  [[nodiscard]] int plies_since_repeat(int times) const {
    for (int back = 4; back <= repeatable_plies_; back += 2) {
      if (plies_[plies_.size() - static_cast<std::size_t>(back)].key == board_.key() &&
          --times == 0)
        return back;
    }
    return 0;
  }

  void play(Move move);
  void undo(Move move);
  /// For a search. No position before a pass counts as repeated after it.
  void pass();
  void undo_pass();

 private:
  void restore();

  Board board_;
  std::vector<Ply> plies_;
  bool is_in_check_;
  std::array<std::uint8_t, 2> checks_{};
  int quiet_plies_;
  int repeatable_plies_ = 0;
  int first_ply_;
};

static_assert(Playable<Position>);

}  // namespace plywise::xiangqi
