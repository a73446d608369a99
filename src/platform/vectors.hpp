// Vector instructions that are chosen at run time.
#pragma once

#include <cstdint>

// Attributes that compile one function for them.
#ifndef __x86_64__
#define PLYWISE_AVX2
#define PLYWISE_AVX512_WITH(more)
#else
#define PLYWISE_AVX2 gnu::target("avx2,bmi,bmi2")
#define PLYWISE_AVX512_TARGET(more) gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2" more)
#ifndef __clang__
#define PLYWISE_AVX512_WITH(more) PLYWISE_AVX512_TARGET(",prefer-vector-width=512" more)
#elif __clang_major__ >= 18 && __clang_major__ <= 21
// In these versions the 512-bit registers are a feature of their own, which Zig's builds turn off.
#define PLYWISE_AVX512_WITH(more) \
  PLYWISE_AVX512_TARGET(",evex512" more), clang::min_vector_width(512)
#else
#define PLYWISE_AVX512_WITH(more) PLYWISE_AVX512_TARGET(more), clang::min_vector_width(512)
#endif
#endif
#define PLYWISE_AVX512 PLYWISE_AVX512_WITH("")
#define PLYWISE_VNNI PLYWISE_AVX512_WITH(",avx512vnni")

namespace plywise {

enum class Vectors : std::uint8_t { portable, avx2, avx512 };

/// The widest that this processor has.
Vectors usable_vectors();
/// Whether it has AVX-512 with the instructions for neural networks.
bool has_vnni();

#ifdef __x86_64__
namespace detail {

/// Until it is set, as a program starts, it is `portable`.
inline const Vectors widest_vectors = usable_vectors();

template <class Work>
[[PLYWISE_AVX2, gnu::flatten]] auto compiled_for_avx2(const Work& work) {
  return work();
}

}  // namespace detail
#endif

/// Runs `work`, and all that it calls within its own unit, as compiled for AVX2 if that is usable.
template <class Work>
auto with_avx2(const Work& work) {
#ifdef __x86_64__
  if (detail::widest_vectors >= Vectors::avx2) return detail::compiled_for_avx2(work);
#endif
  return work();
}

}  // namespace plywise
