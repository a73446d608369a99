// A small quantised network over the features of two sides, efficiently updatable (NNUE).
//
// Each feature has a row. Its first half is how the feature's own side sees it, and its second half
// how the other side does. The hidden layer is the bias, plus the mover's rows, plus the enemy's
// with their halves exchanged. It is clipped, squared and weighed twice: for early and for late in
// a game. Those weights depend on the position's *bucket*. The last two units of the first half are
// also *straight*: they count as they are, in half points, the one early and the other late.
#pragma once

#include <array>

#include "nn/weights.hpp"

namespace plywise::nn {

constexpr std::size_t width = 128;

/// A row, or a sum of rows. Sums wrap round, so a change can be made in any order.
struct alignas(64) Row {
  std::array<std::int16_t, width> values{};

  /// Makes it `base`, which may be itself, with one row added and one taken away.
  void set(const Row& base, const Row& added, const Row& removed) {
    // In vectors, since the compiler would otherwise have to allow for rows that overlap.
    using Part = std::uint16_t __attribute__((vector_size(32), may_alias));
    const auto parts = [](const Row& row) { return reinterpret_cast<const Part*>(&row); };
    for (std::size_t part = 0; part < sizeof(Row) / sizeof(Part); ++part) {
      reinterpret_cast<Part*>(this)[part] =
          parts(base)[part] + parts(added)[part] - parts(removed)[part];
    }
  }
};

using Feature = std::uint16_t;

/// One side's features: those whose rows are summed move by move, and those found anew each time.
struct Input {
  const Row& kept;
  std::span<const Feature> fresh;
};

struct Output {
  int early;
  int late;

  friend bool operator==(const Output&, const Output&) = default;
};

/// `simd128` is SSE2, NEON or WebAssembly's SIMD, and `vnni` is AVX-512 with those instructions. A
/// processor has all up to its fastest.
enum class Kernel : std::uint8_t { portable, simd128, avx2, vnni };

/// The best that this processor has. All give the same bits.
Kernel fastest_kernel();

class Network {
 public:
  /// Outputs are in these parts of a point of score.
  static constexpr int output_scale = 16;

  /// Throws InputError if the weights do not fit.
  Network(const Weights& weights, std::size_t features, std::size_t buckets,
          Kernel kernel = fastest_kernel());

  /// Adds features that count for nothing, and buckets that are like the last.
  void extend(std::size_t features, std::size_t buckets);

  [[nodiscard]] const Row& row(Feature feature) const { return layers_.rows[feature]; }
  [[nodiscard]] Output run(const Input& mover, const Input& enemy, std::size_t bucket) const {
    return run_(layers_, heads_[bucket], mover, enemy);
  }

  struct Layers {
    std::vector<Row> rows;
    Row bias;
  };
  struct Head {
    Row early;
    Row late;
  };

 private:
  Layers layers_;
  std::vector<Head> heads_;
  Output (*run_)(const Layers&, const Head&, const Input&, const Input&);
};

}  // namespace plywise::nn
