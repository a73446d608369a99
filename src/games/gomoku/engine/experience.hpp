// What one thread's searches have learned in this game: how much likelier than it looks each move
// is to raise alpha.
#pragma once

#include "games/gomoku/engine/pattern_board.hpp"
#include "search/odds.hpp"
#include "search/searchable.hpp"

namespace plywise::gomoku {

/// Points that are 16 apart share a slot, which keeps the tables small.
constexpr std::size_t slot_count = 256;

constexpr std::size_t slot_of(Point point) {
  const auto bits = static_cast<std::size_t>(point);
  return bits / stride % 16 * 16 + bits % 16;
}

struct Experience {
  using BySlot = std::array<search::LearnedOdds, slot_count>;
  static constexpr unsigned shape_bits = 14;

  struct OfSide {
    BySlot anywhere{};
    /// By the enemy's last move, and by the side's own.
    std::array<BySlot, slot_count> answers{};
    std::array<BySlot, slot_count> sequels{};
    /// By a hash of the point and of both sides' shapes there.
    std::array<search::LearnedOdds, 1U << shape_bits> shaped{};
  };

  std::array<OfSide, 2> sides{};
};

/// The part of the experience that bears on one node. The board must be as it is there.
class Recollection {
 public:
  Recollection(Experience& experience, const PatternBoard& board, const search::Node& node)
      : board_(board),
        own_(experience.sides[static_cast<std::size_t>(board.mover())]),
        answers_(own_.answers[slot_of(node.last)]),
        sequels_(own_.sequels[slot_of(node.before_last)]) {}

  [[nodiscard]] search::Odds odds_of(Point point) const {
    const auto [anywhere, answer, sequel, shaped] = weights_of(point);
    return anywhere->value() + answer->value() + sequel->value() + shaped->value();
  }

  void learn(Point point, search::Odds lesson) const {
    for (search::LearnedOdds* const weight : weights_of(point)) weight->add(lesson);
  }

 private:
  [[nodiscard]] std::array<search::LearnedOdds*, 4> weights_of(Point point) const {
    const std::size_t slot = slot_of(point);
    const std::uint32_t hash =
        board_.both_shapes(point) * 0x9E37'79B1U >> (32 - Experience::shape_bits);
    return {&own_.anywhere[slot], &answers_[slot], &sequels_[slot], &own_.shaped[hash ^ slot]};
  }

  const PatternBoard& board_;
  Experience::OfSide& own_;
  Experience::BySlot& answers_;
  Experience::BySlot& sequels_;
};

}  // namespace plywise::gomoku
