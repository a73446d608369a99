#include "platform/vectors.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace plywise {

#ifdef __x86_64__
namespace {

/// Not by __builtin_cpu_supports, whose table some compilers' run-time libraries lack.
Vectors ask_the_processor() {
  const auto has = [](unsigned word, unsigned bits) { return (word & bits) == bits; };
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
  if (__get_cpuid(1, &a, &b, &c, &d) == 0 || !has(c, bit_OSXSAVE)) return Vectors::portable;
  // The registers that the system saves when it switches threads.
  constexpr unsigned of_256_bits = 0x06;
  constexpr unsigned of_512_bits = 0xE6;
  unsigned saved = 0;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (__get_cpuid_count(7, 0, &a, &b, &c, &d) == 0) return Vectors::portable;
  if (!has(saved, of_256_bits) || !has(b, bit_AVX2 | bit_BMI | bit_BMI2)) return Vectors::portable;
  const bool has_avx512 = has(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
  return has_avx512 && has(saved, of_512_bits) ? Vectors::avx512 : Vectors::avx2;
}

}  // namespace

Vectors usable_vectors() {
  static const Vectors widest = ask_the_processor();
  return widest;
}

bool has_vnni() {
  static const bool has = [] {
    unsigned unused = 0;
    unsigned c = 0;
    return usable_vectors() == Vectors::avx512 &&
           __get_cpuid_count(7, 0, &unused, &unused, &c, &unused) != 0 && (c & bit_AVX512VNNI) != 0;
  }();
  return has;
}
#else
Vectors usable_vectors() {
  return Vectors::portable;
}

bool has_vnni() {
  return false;
}
#endif

}  // namespace plywise
