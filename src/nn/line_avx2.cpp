// The arithmetic of line_portable.cpp, with a line in each register.
#include "nn/line_network.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <cstring>

namespace plywise::nn {
namespace {

struct Layer {
  __m256i low;
  __m256i high;
};

[[gnu::target("avx2")]] inline __m256i load(const std::int16_t* values) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(values));
}

[[gnu::target("avx2")]] inline __m256i load(const Lanes& lanes) {
  return load(lanes.values.data());
}

[[gnu::target("avx2")]] inline void store(std::int16_t* values, __m256i from) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(values), from);
}

[[gnu::target("avx2")]] inline __m256i rectified(__m256i values) {
  return _mm256_max_epi16(values, _mm256_setzero_si256());
}

[[gnu::target("avx2")]] inline __m256i clipped(const Lanes& sum) {
  return _mm256_min_epi16(rectified(load(sum)), _mm256_set1_epi16(LineLayers::unit));
}

[[gnu::target("avx2")]] inline __m256i plus_products(__m256i sums, __m256i a, __m256i b) {
  return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
}

[[gnu::target("avx2")]] inline int scaled_total(__m256i sums) {
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0b01'00'11'10));
  half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0b10'11'00'01));
  return _mm_cvtsi128_si32(half) >> LineLayers::fraction_bits;
}

/// One half of a dense layer's outputs.
[[gnu::target("avx2")]] inline __m256i through(const LineLayers::Dense& layer, std::size_t half,
                                               const Layer& inputs) {
  std::array<std::int32_t, line_width> pairs;
  std::memcpy(pairs.data(), &inputs, sizeof inputs);
  __m256i first = _mm256_setzero_si256();
  __m256i second = first;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const std::int16_t* weights = &layer.weights[(2 * pair + half) * LineLayers::dense_width];
    const __m256i both = _mm256_set1_epi32(pairs[pair]);
    first = plus_products(first, both, load(weights));
    second = plus_products(second, both, load(weights + line_width));
  }
  const __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(first, LineLayers::fraction_bits),
                                            _mm256_srai_epi32(second, LineLayers::fraction_bits));
  // Packing interleaves the quarters.
  return _mm256_add_epi16(_mm256_permute4x64_epi64(packed, 0b11'01'10'00), load(layer.bias[half]));
}

[[gnu::target("avx2")]] void change(const LineLayers& layers, LineState& state,
                                    std::span<const SiteChange> changes) {
  const Lanes* const rows = layers.rows.data();
  for (const SiteChange& site : changes) {
    auto& sums = state.sums[site.side];
    const Site before = site.before;
    const Site after = site.after;
    for (std::size_t line = 0; line < site.lines.size(); ++line) {
      Lanes& sum = sums[site.lines[line]];
      const __m256i step = _mm256_sub_epi16(load(rows[feature_on(after, line)]),
                                            load(rows[feature_on(before, line)]));
      store(sum.values.data(), _mm256_add_epi16(load(sum), step));
    }
  }
}

[[gnu::target("avx2")]] int run(const LineLayers& layers, LineState& state) {
  Layer totals{};
  for (std::size_t line = 0; line < state.lines; ++line) {
    totals.low = _mm256_add_epi16(totals.low, clipped(state.sums[state.mover][line]));
    totals.high = _mm256_add_epi16(totals.high, clipped(state.sums[1 - state.mover][line]));
  }
  const Layer hidden{rectified(through(layers.hidden, 0, totals)),
                     rectified(through(layers.hidden, 1, totals))};
  for (std::size_t role = 0; role < 2; ++role)
    store(state.outlook[role].values.data(), through(layers.outlook, role, hidden));
  const __m256i low = _mm256_madd_epi16(hidden.low, load(layers.score.data()));
  return scaled_total(plus_products(low, hidden.high, load(&layers.score[line_width]))) +
         layers.tempo;
}

[[gnu::target("avx2")]] void rank(const LineLayers& layers, const LineState& state,
                                  std::span<const Spot* const> spots, std::span<int> priors) {
  const std::size_t mover = state.mover;
  const std::array keys{layers.keys[0].data(), layers.keys[1].data()};
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const Spot& spot = *spots[index];
    __m256i prior = _mm256_setzero_si256();
    for (std::size_t role = 0; role < 2; ++role) {
      const std::size_t side = role ^ mover;
      for (std::size_t line = 0; line < spot.lines.size(); ++line) {
        const __m256i seen = _mm256_add_epi16(clipped(state.sums[side][spot.lines[line]]),
                                              load(state.outlook[role]));
        prior = plus_products(prior, seen, load(keys[role][feature_on(spot.sites[side], line)]));
      }
    }
    priors[index] = scaled_total(prior);
  }
}

constexpr LineKernel kernel{change, run, rank};

}  // namespace

constinit const LineKernel& avx2_line_kernel = kernel;

}  // namespace plywise::nn
#else
constinit const plywise::nn::LineKernel& plywise::nn::avx2_line_kernel = portable_line_kernel;
#endif
