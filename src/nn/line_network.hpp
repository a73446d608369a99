// A small quantised network over the lines of a board, which scores it and ranks its points.
//
// A point gives each side a feature on each line through it. Each side's line sums its features'
// rows, and is clipped. A point where a side has a threat then looks at both sides' lines through
// it, by its features' *gates*, and so sees threats that lead to others. The lines and the threats
// are added up, the mover's and the enemy's apart, and a hidden layer turns those totals into the
// score and an *outlook*. A *deep* layer over the hidden one adds to the score. A point's prior is
// the sum, over its features, of the feature's key times the first half of its line and the
// outlook.
#pragma once

#include "nn/network.hpp"

namespace plywise::nn {

constexpr std::size_t line_width = 32;
constexpr std::size_t key_width = line_width / 2;
constexpr std::size_t most_lines = 128;

/// Sums of these wrap round, so a change can be made in any order.
struct alignas(64) Lanes {
  std::array<std::int16_t, line_width> values{};
};

struct alignas(32) Key {
  std::array<std::int16_t, key_width> values{};
};

/// For each lane, a factor for the first side's line and one for the second's.
struct alignas(64) Gate {
  std::array<std::int8_t, 2 * line_width> factors{};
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

/// A spot's sites, as their features: the first side's four, and then the second's.
using Features = std::array<Feature, 8>;

struct SpotChange {
  Features before;
  Features after;
  Crossing lines;
};

/// The spots where each side has a threat, by their places among `spots`.
struct Threats {
  const Spot* spots;
  std::array<std::span<const std::uint16_t>, 2> places;
};

struct LineState {
  /// By side. They are kept move by move.
  std::array<std::array<Lanes, most_lines>, 2> sums;
  std::size_t lines = 0;
  /// As of the last run: the side to move, and the outlook for it and then for the enemy.
  std::size_t mover = 0;
  Lanes outlook;
};

struct LineLayers {
  /// A line or a threat is fully on at this value.
  static constexpr std::int16_t unit = 255;
  /// Sums of products are shifted down by this many bits.
  static constexpr int fraction_bits = 12;
  /// What a gate lets through is shifted down twice: for each line, so that four fit in 16 bits,
  /// and then in sum.
  static constexpr int gate_bits = 2;
  static constexpr int threat_bits = 3;
  /// The sum starts here, which makes up for what the shifts drop.
  static constexpr std::int16_t threat_start = 5;

  /// The mover's lines, the enemy's, the mover's threats and the enemy's.
  using Totals = std::array<Lanes, 4>;

  /// From `Groups` of lanes to one.
  template <std::size_t Groups>
  struct Dense {
    static constexpr std::size_t inputs = Groups * line_width;

    /// By the pair of inputs, the output, and the input within the pair.
    alignas(64) std::array<std::int16_t, inputs * line_width> weights;
    Lanes bias;
  };

  std::vector<Lanes> rows;
  std::array<std::vector<Gate>, 2> gates;  // by side
  std::array<std::vector<Key>, 2> keys;    // of the mover's features, and of the enemy's
  Lanes bias;
  Dense<std::tuple_size_v<Totals>> hidden;
  Dense<1> deep;
  Dense<1> outlook;
  Lanes score;
  Lanes deep_score;
  int tempo;
};

/// What each kernel provides. LineNetwork says what they do.
struct LineKernel {
  void (*change)(const LineLayers&, LineState&, std::span<const SpotChange>);
  int (*run)(const LineLayers&, LineState&, const Threats&);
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
  explicit LineNetwork(LineLayers layers, Kernel kernel = fastest_kernel())
      : layers_(std::move(layers)), kernel_(line_kernel(kernel)) {}

  /// Of a board with only blank features.
  [[nodiscard]] LineState start(std::size_t lines) const;

  void change(LineState& state, std::span<const SpotChange> changes) const {
    kernel_.change(layers_, state, changes);
  }

  /// The score for `mover`.
  int run(LineState& state, std::size_t mover, const Threats& threats) const {
    state.mover = mover;
    return kernel_.run(layers_, state, threats);
  }

  /// Each spot's prior to the mover of the last run.
  void rank(const LineState& state, std::span<const Spot* const> spots,
            std::span<int> priors) const {
    kernel_.rank(layers_, state, spots, priors);
  }

 private:
  LineLayers layers_;
  LineKernel kernel_;
};

}  // namespace plywise::nn
