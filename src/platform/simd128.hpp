// Eight 16-bit numbers in a register of SSE2 or NEON. WebAssembly's SIMD is reached through SSE2's
// names. The compiler's own operators do what the two have in common.
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#define PLYWISE_SIMD128
#elif defined(__aarch64__)
#include <arm_neon.h>
#define PLYWISE_SIMD128
#endif

#ifdef PLYWISE_SIMD128
#include <cstdint>
#include <cstring>

// NOLINTBEGIN(portability-simd-intrinsics): this is where they are wrapped
namespace plywise::simd128 {

/// Unsigned, so that sums wrap round. The functions below read them as signed.
using Shorts = std::uint16_t __attribute__((vector_size(16)));
using Ints = std::uint32_t __attribute__((vector_size(16)));

constexpr std::size_t lanes = 8;

inline Shorts load(const void* values) {
  Shorts loaded;
  std::memcpy(&loaded, values, sizeof loaded);
  return loaded;
}

inline void store(std::int16_t* values, Shorts from) {
  std::memcpy(values, &from, sizeof from);
}

inline std::int32_t total(Ints sums) {
  return static_cast<std::int32_t>(sums[0] + sums[1] + sums[2] + sums[3]);
}

/// With the sign kept.
inline Shorts shifted_down(Shorts values, int bits) {
  using Signed = std::int16_t __attribute__((vector_size(16)));
  return Shorts(Signed(values) >> bits);
}

#ifdef __SSE2__
/// A bit for each.
inline unsigned unequal_lanes(Shorts a, Shorts b) {
  const __m128i equal = _mm_packs_epi16(__m128i(a == b), _mm_setzero_si128());
  return static_cast<unsigned>(_mm_movemask_epi8(equal)) ^ 0xFFU;
}

inline Shorts saturated_sum(Shorts a, Shorts b) {
  return Shorts(_mm_adds_epi16(__m128i(a), __m128i(b)));
}

inline Shorts rectified(Shorts values) {
  return Shorts(_mm_max_epi16(__m128i(values), _mm_setzero_si128()));
}

inline Shorts at_most(Shorts values, std::int16_t most) {
  return Shorts(_mm_min_epi16(__m128i(values), _mm_set1_epi16(most)));
}

/// The products of the lanes, with each two neighbours added.
inline Ints paired_products(Shorts a, Shorts b) {
  return Ints(_mm_madd_epi16(__m128i(a), __m128i(b)));
}

/// Shifted down, and held to the range of 16 bits.
template <int Bits>
Shorts narrowed(Ints low, Ints high) {
  return Shorts(
      _mm_packs_epi32(_mm_srai_epi32(__m128i(low), Bits), _mm_srai_epi32(__m128i(high), Bits)));
}
#else
inline unsigned unequal_lanes(Shorts a, Shorts b) {
  return vaddvq_u16(uint16x8_t(Shorts(a != b) & Shorts{1, 2, 4, 8, 16, 32, 64, 128}));
}

inline Shorts saturated_sum(Shorts a, Shorts b) {
  return Shorts(vqaddq_s16(int16x8_t(a), int16x8_t(b)));
}

inline Shorts rectified(Shorts values) {
  return Shorts(vmaxq_s16(int16x8_t(values), vdupq_n_s16(0)));
}

inline Shorts at_most(Shorts values, std::int16_t most) {
  return Shorts(vminq_s16(int16x8_t(values), vdupq_n_s16(most)));
}

inline Ints paired_products(Shorts a, Shorts b) {
  return Ints(vpaddq_s32(vmull_s16(vget_low_s16(int16x8_t(a)), vget_low_s16(int16x8_t(b))),
                         vmull_high_s16(int16x8_t(a), int16x8_t(b))));
}

template <int Bits>
Shorts narrowed(Ints low, Ints high) {
  return Shorts(vqshrn_high_n_s32(vqshrn_n_s32(int32x4_t(low), Bits), int32x4_t(high), Bits));
}
#endif

}  // namespace plywise::simd128
// NOLINTEND(portability-simd-intrinsics)
#endif
