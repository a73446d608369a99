// What one thread's searches have learned in this game: which moves refute which, and where the
// evaluation errs.
#pragma once

#include "games/xiangqi/engine/features.hpp"

namespace plywise::xiangqi {

/// A kind of piece, of one side, arriving on a square.
using Arrival = std::uint16_t;
constexpr Arrival no_arrival = 2 * placement_count;

inline Arrival arrival_of(const Board& board, Move move) {
  const Piece piece = board.at(from_of(move));
  return static_cast<Arrival>(placement_feature(piece, to_of(move)) +
                              index_of(side_of(piece)) * placement_count);
}

/// A running tally in which recent results count most.
class HistoryEntry {
 public:
  static constexpr int limit = 8192;

  [[nodiscard]] int value() const { return value_; }
  /// `bonus` is within the limit. The step shrinks toward it.
  void add(int bonus) {
    value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / limit);
  }

 private:
  std::int16_t value_ = 0;
};

struct Histories {
  using ByArrival = std::array<HistoryEntry, no_arrival>;
  static constexpr unsigned situation_bits = 12;
  static constexpr std::size_t situation_count = 5;

  /// Butterfly history.
  std::array<std::array<HistoryEntry, move_of(square_count, 0)>, 2> moves{};
  /// Continuation history: by a move one or two plies earlier.
  std::array<ByArrival, no_arrival + 1> continuations{};
  /// By `SearchStack::exposure`.
  std::array<ByArrival, 4> exposed{};
  std::array<ByArrival, kind_count> captures{};
  /// Correction history, by the side to move and a hash: of the material, of the soldiers and
  /// guards, of the last two moves, and of each side's horses, chariots and cannons.
  std::array<std::array<HistoryEntry, 2U << situation_bits>, situation_count> corrections{};
};

}  // namespace plywise::xiangqi
