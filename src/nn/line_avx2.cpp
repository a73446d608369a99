// The arithmetic of line_portable.cpp, with a line in two registers.
#include "nn/line_network.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <bit>
#include <cstring>

#include "nn/changed_features.hpp"

namespace plywise::nn {
namespace {

constexpr std::size_t lanes = line_width / 2;

[[gnu::target("avx2")]] inline __m256i load(const void* values) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(values));
}

[[gnu::target("avx2")]] inline __m256i half_of(const Lanes& line, std::size_t half) {
  return load(&line.values[half * lanes]);
}

[[gnu::target("avx2")]] inline void set_half(Lanes& line, std::size_t half, __m256i from) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(&line.values[half * lanes]), from);
}

[[gnu::target("avx2")]] inline __m256i rectified(__m256i values) {
  return _mm256_max_epi16(values, _mm256_setzero_si256());
}

[[gnu::target("avx2")]] inline __m256i clipped(__m256i sums) {
  return _mm256_min_epi16(rectified(sums), _mm256_set1_epi16(LineLayers::unit));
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
template <std::size_t Groups>
[[gnu::target("avx2")]] inline __m256i through(const LineLayers::Dense<Groups>& layer,
                                               std::size_t half,
                                               const std::array<Lanes, Groups>& inputs) {
  const auto pairs = std::bit_cast<std::array<std::int32_t, Groups * line_width / 2>>(inputs);
  __m256i first = _mm256_setzero_si256();
  __m256i second = first;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const std::int16_t* weights = &layer.weights[(2 * pair + half) * line_width];
    const __m256i both = _mm256_set1_epi32(pairs[pair]);
    first = plus_products(first, both, load(weights));
    second = plus_products(second, both, load(weights + lanes));
  }
  const __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(first, LineLayers::fraction_bits),
                                            _mm256_srai_epi32(second, LineLayers::fraction_bits));
  // Packing interleaves the quarters.
  return _mm256_add_epi16(_mm256_permute4x64_epi64(packed, 0b11'01'10'00),
                          half_of(layer.bias, half));
}

[[gnu::target("avx2")]] void change(const LineLayers& layers, LineState& state,
                                    std::span<const SpotChange> changes) {
  for (ChangedFeatures changed(layers, state, changes); changed.has_more();) {
    const auto [sum, before, after] = changed.take();
    for (std::size_t half = 0; half < 2; ++half) {
      const __m256i step = _mm256_sub_epi16(half_of(after, half), half_of(before, half));
      set_half(sum, half, _mm256_add_epi16(half_of(sum, half), step));
    }
  }
}

/// One half of each total.
[[gnu::target("avx2")]] inline void add_up(const LineLayers& layers, const LineState& state,
                                           const Threats& threats, std::size_t half,
                                           LineLayers::Totals& totals) {
  // Clipped, with the first side's lanes in the low bytes and the second's in the high.
  std::array<std::array<std::int16_t, lanes>, most_lines> paired;
  const __m256i by_turns = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
  __m256i both = _mm256_setzero_si256();
  __m256i second = both;
  for (std::size_t line = 0; line < state.lines; ++line) {
    const __m256i bytes = _mm256_shuffle_epi8(
        _mm256_packus_epi16(half_of(state.sums[0][line], half), half_of(state.sums[1][line], half)),
        by_turns);
    std::memcpy(&paired[line], &bytes, sizeof bytes);
    both = _mm256_add_epi16(both, bytes);
    second = _mm256_add_epi16(second, _mm256_srli_epi16(bytes, 8));
  }
  set_half(totals[state.mover], half, _mm256_sub_epi16(both, _mm256_slli_epi16(second, 8)));
  set_half(totals[1 - state.mover], half, second);

  for (std::size_t side = 0; side < 2; ++side) {
    __m256i total = _mm256_setzero_si256();
    for (const std::size_t place : threats.places[side]) {
      const Spot& spot = threats.spots[place];
      __m256i threat = _mm256_set1_epi16(LineLayers::threat_start);
      for (std::size_t line = 0; line < spot.lines.size(); ++line) {
        const Gate& gate = layers.gates[side][feature_on(spot.sites[side], line)];
        const __m256i passed = _mm256_maddubs_epi16(load(&paired[spot.lines[line]]),
                                                    load(&gate.factors[half * line_width]));
        threat = _mm256_add_epi16(threat, _mm256_srai_epi16(passed, LineLayers::gate_bits));
      }
      total = _mm256_add_epi16(total, clipped(_mm256_srai_epi16(threat, LineLayers::threat_bits)));
    }
    set_half(totals[2 + (side ^ state.mover)], half, total);
  }
}

[[gnu::target("avx2")]] int run(const LineLayers& layers, LineState& state,
                                const Threats& threats) {
  LineLayers::Totals totals;
  for (std::size_t half = 0; half < 2; ++half) add_up(layers, state, threats, half, totals);
  std::array<Lanes, 1> hidden;
  __m256i score = _mm256_setzero_si256();
  for (std::size_t half = 0; half < 2; ++half) {
    const __m256i units = rectified(through(layers.hidden, half, totals));
    set_half(hidden[0], half, units);
    score = plus_products(score, units, half_of(layers.score, half));
  }
  for (std::size_t half = 0; half < 2; ++half) {
    const __m256i deep = rectified(through(layers.deep, half, hidden));
    score = plus_products(score, deep, half_of(layers.deep_score, half));
    set_half(state.outlook, half, through(layers.outlook, half, hidden));
  }
  return scaled_total(score) + layers.tempo;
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
        const __m256i seen = _mm256_add_epi16(clipped(load(&state.sums[side][spot.lines[line]])),
                                              half_of(state.outlook, role));
        prior = plus_products(prior, seen, load(&keys[role][feature_on(spot.sites[side], line)]));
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
