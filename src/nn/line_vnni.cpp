// The arithmetic of line_portable.cpp, with a line in each register.
#include "nn/line_network.hpp"

#ifdef __x86_64__
// GCC 12 warns of the lanes that its own intrinsics leave undefined (its bug 105593).
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <immintrin.h>

#include <bit>

#include "nn/changed_features.hpp"
#include "platform/vectors.hpp"

namespace plywise::nn {
namespace {

[[PLYWISE_VNNI]] inline __m512i load(const void* values) {
  return _mm512_loadu_si512(values);
}

[[PLYWISE_VNNI]] inline void store(void* values, __m512i from) {
  _mm512_storeu_si512(values, from);
}

[[PLYWISE_VNNI]] inline __m512i joined(__m256i low, __m256i high) {
  return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

/// Two keys, or the first halves of two lines.
template <class Row>
[[PLYWISE_VNNI]] inline __m512i joined(const Row* low, const Row* high) {
  return joined(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(low)),
                _mm256_loadu_si256(reinterpret_cast<const __m256i*>(high)));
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

template <std::size_t Groups>
[[PLYWISE_VNNI]] inline __m512i through(const LineLayers::Dense<Groups>& layer,
                                        const std::array<Lanes, Groups>& inputs) {
  const auto pairs = std::bit_cast<std::array<std::int32_t, Groups * line_width / 2>>(inputs);
  // Each half of the outputs has two sums, so that a product need not wait for the one before.
  __m512i low_even = _mm512_setzero_si512();
  __m512i low_odd = low_even;
  __m512i high_even = low_even;
  __m512i high_odd = low_even;
  constexpr std::size_t step = line_width;
#pragma GCC unroll 32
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
                          load(&layer.bias));
}

[[PLYWISE_VNNI]] void change(const LineLayers& layers, LineState& state,
                             std::span<const SpotChange> changes) {
  for (ChangedFeatures changed(layers, state, changes); changed.has_more();) {
    const auto [sum, before, after] = changed.take();
    store(&sum, _mm512_add_epi16(load(&sum), _mm512_sub_epi16(load(&after), load(&before))));
  }
}

[[PLYWISE_VNNI]] inline void add_up(const LineLayers& layers, const LineState& state,
                                    const Threats& threats, LineLayers::Totals& totals) {
  // Clipped, with the first side's lanes in the low bytes and the second's in the high.
  alignas(Lanes) std::array<std::array<std::int16_t, line_width>, most_lines> paired;
  const __m512i by_turns =
      _mm512_broadcast_i32x4(_mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
  __m512i both = _mm512_setzero_si512();
  __m512i second = both;
  for (std::size_t line = 0, lines = state.lines; line < lines; ++line) {
    const __m512i bytes = _mm512_shuffle_epi8(
        _mm512_packus_epi16(load(&state.sums[0][line]), load(&state.sums[1][line])), by_turns);
    store(&paired[line], bytes);
    both = _mm512_add_epi16(both, bytes);
    second = _mm512_add_epi16(second, _mm512_srli_epi16(bytes, 8));
  }
  store(&totals[state.mover], _mm512_sub_epi16(both, _mm512_slli_epi16(second, 8)));
  store(&totals[1 - state.mover], second);

  for (std::size_t side = 0; side < 2; ++side) {
    __m512i total = _mm512_setzero_si512();
    for (const std::size_t place : threats.places[side]) {
      const Spot& spot = threats.spots[place];
      __m512i threat = _mm512_set1_epi16(LineLayers::threat_start);
      for (std::size_t line = 0; line < spot.lines.size(); ++line) {
        const __m512i passed =
            _mm512_maddubs_epi16(load(&paired[spot.lines[line]]),
                                 load(&layers.gates[side][feature_on(spot.sites[side], line)]));
        threat = _mm512_add_epi16(threat, _mm512_srai_epi16(passed, LineLayers::gate_bits));
      }
      total = _mm512_add_epi16(total, clipped(_mm512_srai_epi16(threat, LineLayers::threat_bits)));
    }
    store(&totals[2 + (side ^ state.mover)], total);
  }
}

[[PLYWISE_VNNI]] int run(const LineLayers& layers, LineState& state, const Threats& threats) {
  LineLayers::Totals totals;
  add_up(layers, state, threats, totals);
  const __m512i units = rectified(through(layers.hidden, totals));
  std::array<Lanes, 1> hidden;
  store(hidden.data(), units);
  store(&state.outlook, through(layers.outlook, hidden));
  const __m512i deep = rectified(through(layers.deep, hidden));
  const __m512i score = _mm512_add_epi32(_mm512_madd_epi16(units, load(&layers.score)),
                                         _mm512_madd_epi16(deep, load(&layers.deep_score)));
  return scaled_total(score) + layers.tempo;
}

[[PLYWISE_VNNI]] void rank(const LineLayers& layers, const LineState& state,
                           std::span<const Spot* const> spots, std::span<int> priors) {
  const std::size_t mover = state.mover;
  const __m512i outlook = load(&state.outlook);
  const Key* const own_keys = layers.keys[0].data();
  const Key* const enemy_keys = layers.keys[1].data();
  // Many spots share each line.
  alignas(Lanes) std::array<std::array<std::int16_t, line_width>, most_lines> seen;
  for (std::size_t line = 0, lines = state.lines; line < lines; ++line) {
    const __m512i sums = joined(&state.sums[mover][line], &state.sums[1 - mover][line]);
    store(&seen[line], _mm512_add_epi16(clipped(sums), outlook));
  }
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const Spot& spot = *spots[index];
    __m512i prior = _mm512_setzero_si512();
    for (std::size_t line = 0; line < spot.lines.size(); ++line) {
      prior = _mm512_dpwssd_epi32(prior, load(&seen[spot.lines[line]]),
                                  joined(&own_keys[feature_on(spot.sites[mover], line)],
                                         &enemy_keys[feature_on(spot.sites[1 - mover], line)]));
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
