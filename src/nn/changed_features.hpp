// Most of a changed spot's features are as they were, so the kernels walk only the others.
#pragma once

#include <bit>

#include "nn/line_network.hpp"
#include "platform/simd128.hpp"

namespace plywise::nn {

/// A bit for each feature that differs.
inline std::uint64_t differences_in(const SpotChange& change) {
#ifdef PLYWISE_SIMD128
  return simd128::unequal_lanes(simd128::load(&change.before), simd128::load(&change.after));
#else
  std::uint64_t bits = 0;
  for (std::size_t slot = 0; slot < change.before.size(); ++slot)
    bits |= (change.before[slot] != change.after[slot] ? 1U : 0U) << slot;
  return bits;
#endif
}

class ChangedFeatures {
 public:
  struct Step {
    Lanes& sum;
    const Lanes& before;
    const Lanes& after;
  };

  ChangedFeatures(const LineLayers& layers, LineState& state, std::span<const SpotChange> changes)
      : rows_(layers.rows.data()), state_(state), rest_(changes) {}

  /// Eight spots are taken at once, since the end of a short loop is hard to predict.
  [[gnu::always_inline]] bool has_more() {
    while (bits_ == 0) {
      if (rest_.empty()) return false;
      const std::size_t count = std::min<std::size_t>(rest_.size(), 8);
      spots_ = rest_.data();
      for (std::size_t spot = 0; spot < count; ++spot)
        bits_ |= differences_in(spots_[spot]) << (8 * spot);
      rest_ = rest_.subspan(count);
    }
    return true;
  }

  [[gnu::always_inline]] Step take() {
    const auto bit = static_cast<std::size_t>(std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    const SpotChange& spot = spots_[bit / 8];
    const std::size_t slot = bit % 8;
    return {state_.sums[slot / 4][spot.lines[slot % 4]], rows_[spot.before[slot]],
            rows_[spot.after[slot]]};
  }

 private:
  const Lanes* rows_;
  LineState& state_;
  std::span<const SpotChange> rest_;
  const SpotChange* spots_ = nullptr;
  std::uint64_t bits_ = 0;
};

}  // namespace plywise::nn
