// A correction history that is a sum over the stones played since the root. Moves commute, so what
// a stone has proved to be worth on one line of the search holds on many others.
#pragma once

#include "games/gomoku/engine/experience.hpp"

namespace plywise::gomoku {

class StoneCorrection {
 public:
  void add(Side side, Point point) {
    stones_[count_++] =
        static_cast<std::uint16_t>(2 * slot_of(point) + static_cast<std::size_t>(side));
  }
  void take_back() { --count_; }

  /// How far the evaluation is expected to fall short, for this side.
  [[nodiscard]] search::Score error(Side side) const {
    int sum = 0;
    for (const std::uint16_t stone : stones()) sum += worths_[stone];
    return (side == Side::first ? sum : -sum) / scale;
  }

  /// `surprise` is how far the search's score lay above the evaluation and error() together.
  void learn(Side side, search::Score surprise) {
    const int step = (side == Side::first ? surprise : -surprise) * 5 / 8;
    for (const std::uint16_t stone : stones())
      worths_[stone] = static_cast<std::int16_t>(std::clamp(worths_[stone] + step, -limit, limit));
  }

 private:
  static constexpr int scale = 64;
  static constexpr int limit = 250 * scale;

  [[nodiscard]] std::span<const std::uint16_t> stones() const { return {stones_.data(), count_}; }

  std::array<std::int16_t, 2 * slot_count> worths_{};  // to Black
  std::array<std::uint16_t, std::size_t{largest_side} * largest_side> stones_{};
  std::size_t count_ = 0;
};

}  // namespace plywise::gomoku
