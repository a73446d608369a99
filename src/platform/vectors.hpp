// Vector instructions that are chosen at run time.
#pragma once

#include <cstdint>

// Attributes that compile one function for them.
#if !defined(__x86_64__)
#define PLYWISE_AVX2
#define PLYWISE_AVX512
#else
#define PLYWISE_AVX2 gnu::target("avx2,bmi,bmi2")
#if defined(__clang__)
#define PLYWISE_AVX512 \
  gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2"), clang::min_vector_width(512)
#else
#define PLYWISE_AVX512 \
  gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,prefer-vector-width=512")
#endif
#endif

namespace plywise {

enum class Vectors : std::uint8_t { portable, avx2, avx512 };

/// The widest that this processor has.
inline Vectors usable_vectors() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return Vectors::portable;
  const bool has_avx512 = __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return has_avx512 ? Vectors::avx512 : Vectors::avx2;
#else
  return Vectors::portable;
#endif
}

}  // namespace plywise
