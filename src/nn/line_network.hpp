// A small quantised network over the lines of a board, which scores it and ranks its points.
//
// A point gives each side a feature on each line through it. Each side's line sums its features'
// rows, and is clipped. All lines are then added up, the mover's and the enemy's apart, and a
// hidden layer turns those totals into the score and an *outlook*. A point's prior is the sum,
// over its features, of the feature's key times its line and the outlook.
#pragma once

#include "nn/network.hpp"

namespace plywise::nn {

constexpr std::size_t line_width = 16;
constexpr std::size_t most_lines = 128;

/// Sums of these wrap round, so a change can be made in any order.
struct alignas(32) Lanes {
  std::array<std::int16_t, line_width> values{};
};

/// The numbers of the lines through a point.
using Crossing = std::array<std::uint8_t, 4>;
/// One side's feature on each of them. In one word, it is compared and copied at once.
using Site = std::uint64_t;

constexpr Feature feature_on(Site site, std::size_t line) {
  return static_cast<Feature>(site >> (16 * line));
}

struct Spot {
  std::array<Site, 2> sites;  // by side
  Crossing lines;
};

struct SiteChange {
  Site before;
  Site after;
  Crossing lines;
  std::uint32_t side;
};

struct LineState {
  /// By side. They are kept move by move.
  std::array<std::array<Lanes, most_lines>, 2> sums;
  std::size_t lines = 0;
  /// As of the last run: the side to move, and the outlook for it and for the enemy.
  std::size_t mover = 0;
  std::array<Lanes, 2> outlook;
};

struct LineLayers {
  /// A line is fully on at this value.
  static constexpr std::int16_t unit = 255;
  /// Sums of products are shifted down by this many bits.
  static constexpr int fraction_bits = 12;
  static constexpr std::size_t dense_width = 2 * line_width;

  /// As many outputs as inputs.
  struct Dense {
    /// By the pair of inputs, the output, and the input within the pair.
    alignas(32) std::array<std::int16_t, dense_width * dense_width> weights;
    std::array<Lanes, 2> bias;
  };

  std::vector<Lanes> rows;
  std::array<std::vector<Lanes>, 2> keys;  // of the mover's features, and of the enemy's
  Lanes bias;
  Dense hidden;
  Dense outlook;
  std::array<std::int16_t, dense_width> score;
  int tempo;
};

/// What each kernel provides. LineNetwork says what they do.
struct LineKernel {
  void (*change)(const LineLayers&, LineState&, std::span<const SiteChange>);
  int (*run)(const LineLayers&, LineState&);
  void (*rank)(const LineLayers&, const LineState&, std::span<const Spot* const>, std::span<int>);
};

extern const LineKernel portable_line_kernel;
/// These are the portable one again, where the processor's family has no such instructions.
extern const LineKernel& simd128_line_kernel;
extern const LineKernel& avx2_line_kernel;
extern const LineKernel& vnni_line_kernel;

const LineKernel& line_kernel(Kernel kernel);

class LineNetwork {
 public:
  /// Throws InputError if the weights do not fit. The first `blanks` features count for nothing.
  LineNetwork(const Weights& weights, std::size_t features, std::size_t blanks,
              Kernel kernel = fastest_kernel());

  /// Of a board with only blank features.
  [[nodiscard]] LineState start(std::size_t lines) const;

  void change(LineState& state, std::span<const SiteChange> changes) const {
    kernel_.change(layers_, state, changes);
  }

  /// The score for `mover`.
  int run(LineState& state, std::size_t mover) const {
    state.mover = mover;
    return kernel_.run(layers_, state);
  }

  /// Each spot's prior to the mover of the last run.
  void rank(const LineState& state, std::span<const Spot* const> spots,
            std::span<int> priors) const {
    kernel_.rank(layers_, state, spots, priors);
  }

 private:
  LineLayers layers_{};
  LineKernel kernel_;
};

}  // namespace plywise::nn
