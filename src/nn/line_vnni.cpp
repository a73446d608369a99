// The arithmetic of line_portable.cpp, with two lines in each register.
#include "nn/line_network.hpp"

#ifdef __x86_64__
// GCC 12 warns of the lanes that its own intrinsics leave undefined (its bug 105593).
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <immintrin.h>

#include <cstring>

#include "platform/vectors.hpp"

namespace plywise::nn {
namespace {

[[PLYWISE_VNNI]] inline __m512i load(const void* values) {
  return _mm512_loadu_si512(values);
}

[[PLYWISE_VNNI]] inline __m256i load_line(const Lanes& lanes) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&lanes));
}

[[PLYWISE_VNNI]] inline __m512i joined(__m256i low, __m256i high) {
  return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

[[PLYWISE_VNNI]] inline __m512i joined(const Lanes& low, const Lanes& high) {
  return joined(load_line(low), load_line(high));
}

[[PLYWISE_VNNI]] inline __m512i rectified(__m512i values) {
  return _mm512_max_epi16(values, _mm512_setzero_si512());
}

[[PLYWISE_VNNI]] inline __m512i clipped(__m512i sums) {
  return _mm512_min_epi16(rectified(sums), _mm512_set1_epi16(LineLayers::unit));
}

[[PLYWISE_VNNI]] inline int scaled_total(__m512i sums) {
  const __m256i half =
      _mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64(sums, 1));
  __m128i quarter = _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
  quarter = _mm_add_epi32(quarter, _mm_shuffle_epi32(quarter, 0b01'00'11'10));
  quarter = _mm_add_epi32(quarter, _mm_shuffle_epi32(quarter, 0b10'11'00'01));
  return _mm_cvtsi128_si32(quarter) >> LineLayers::fraction_bits;
}

[[PLYWISE_VNNI]] inline __m256i narrowed(__m512i even, __m512i odd) {
  const __m512i sums = _mm512_add_epi32(even, odd);
  return _mm512_cvtsepi32_epi16(_mm512_srai_epi32(sums, LineLayers::fraction_bits));
}

[[PLYWISE_VNNI]] inline __m512i through(const LineLayers::Dense& layer, __m512i inputs) {
  std::array<std::int32_t, line_width> pairs;
  std::memcpy(pairs.data(), &inputs, sizeof inputs);
  // Each half of the outputs has two sums, so that a product need not wait for the one before.
  __m512i low_even = _mm512_setzero_si512();
  __m512i low_odd = low_even;
  __m512i high_even = low_even;
  __m512i high_odd = low_even;
  constexpr std::size_t step = LineLayers::dense_width;
  for (std::size_t pair = 0; pair < pairs.size(); pair += 2) {
    const std::int16_t* const weights = &layer.weights[2 * pair * step];
    const __m512i even = _mm512_set1_epi32(pairs[pair]);
    const __m512i odd = _mm512_set1_epi32(pairs[pair + 1]);
    low_even = _mm512_dpwssd_epi32(low_even, even, load(weights));
    high_even = _mm512_dpwssd_epi32(high_even, even, load(weights + step));
    low_odd = _mm512_dpwssd_epi32(low_odd, odd, load(weights + 2 * step));
    high_odd = _mm512_dpwssd_epi32(high_odd, odd, load(weights + 3 * step));
  }
  return _mm512_add_epi16(joined(narrowed(low_even, low_odd), narrowed(high_even, high_odd)),
                          load(layer.bias.data()));
}

/// A change touches one line at a time.
void change(const LineLayers& layers, LineState& state, std::span<const SiteChange> changes) {
  avx2_line_kernel.change(layers, state, changes);
}

[[PLYWISE_VNNI]] inline __m256i total_of(std::span<const Lanes> sums) {
  __m512i both = _mm512_setzero_si512();
  for (std::size_t line = 0; line + 1 < sums.size(); line += 2)
    both = _mm512_add_epi16(both, clipped(load(&sums[line])));
  if (sums.size() % 2 == 1) both = _mm512_add_epi16(both, clipped(joined(sums.back(), {})));
  return _mm256_add_epi16(_mm512_castsi512_si256(both), _mm512_extracti64x4_epi64(both, 1));
}

[[PLYWISE_VNNI]] int run(const LineLayers& layers, LineState& state) {
  const __m512i totals = joined(total_of({state.sums[state.mover].data(), state.lines}),
                                total_of({state.sums[1 - state.mover].data(), state.lines}));
  const __m512i hidden = rectified(through(layers.hidden, totals));
  _mm512_storeu_si512(state.outlook.data(), through(layers.outlook, hidden));
  return scaled_total(_mm512_madd_epi16(hidden, load(layers.score.data()))) + layers.tempo;
}

[[PLYWISE_VNNI]] void rank(const LineLayers& layers, const LineState& state,
                           std::span<const Spot* const> spots, std::span<int> priors) {
  const std::size_t mover = state.mover;
  const __m512i outlook = load(state.outlook.data());
  const Lanes* const own_keys = layers.keys[0].data();
  const Lanes* const enemy_keys = layers.keys[1].data();
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const Spot& spot = *spots[index];
    __m512i prior = _mm512_setzero_si512();
    for (std::size_t line = 0; line < spot.lines.size(); ++line) {
      const __m512i sums =
          joined(state.sums[mover][spot.lines[line]], state.sums[1 - mover][spot.lines[line]]);
      prior = _mm512_dpwssd_epi32(prior, _mm512_add_epi16(clipped(sums), outlook),
                                  joined(own_keys[feature_on(spot.sites[mover], line)],
                                         enemy_keys[feature_on(spot.sites[1 - mover], line)]));
    }
    priors[index] = scaled_total(prior);
  }
}

constexpr LineKernel kernel{change, run, rank};

}  // namespace

constinit const LineKernel& vnni_line_kernel = kernel;

}  // namespace plywise::nn
#else
constinit const plywise::nn::LineKernel& plywise::nn::vnni_line_kernel = portable_line_kernel;
#endif
