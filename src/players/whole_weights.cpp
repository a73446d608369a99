#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "plywise/types.hpp"

namespace plywise::detail {
namespace {

std::uint64_t to_word(const Integer& number) {
  std::uint64_t word = 0;
  mpz_export(&word, nullptr, -1, sizeof word, 0, 0, number.get_mpz_t());
  return word;
}

/// The shortest decimal that gives the same double, as `digits` times ten to the `exponent`.
struct Decimal {
  explicit Decimal(double positive) {
    std::array<char, 32> text{};
    const char* const end =
        std::to_chars(text.begin(), text.end(), positive, std::chars_format::scientific).ptr;
    const char* at = text.data();
    int places = -1;
    for (; *at != 'e'; ++at) {
      if (*at == '.') continue;
      digits = 10 * digits + static_cast<std::uint64_t>(*at - '0');
      ++places;
    }
    std::from_chars(at + (at[1] == '+' ? 2 : 1), end, exponent);
    exponent -= places;
  }

  std::uint64_t digits = 0;
  int exponent = 0;
};

}  // namespace

std::vector<std::uint64_t> whole_weights(const std::vector<double>& probabilities) {
  if (std::ranges::adjacent_find(probabilities, std::not_equal_to<>()) == probabilities.end())
    return {};
  const std::vector<Decimal> decimals(probabilities.begin(), probabilities.end());
  int finest = decimals.front().exponent;
  for (const Decimal& decimal : decimals) finest = std::min(finest, decimal.exponent);
  std::vector<Integer> shares(decimals.size());
  Integer total = 0;
  Integer common = 0;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    mpz_ptr share = shares[index].get_mpz_t();
    mpz_ui_pow_ui(share, 10, static_cast<unsigned>(decimals[index].exponent - finest));
    mpz_mul_ui(share, share, decimals[index].digits);
    total += shares[index];
    if (common != 1) common = gcd(common, shares[index]);
  }
  Integer denominator = total / common;
  if (denominator > std::uint64_t{1} << 32U) denominator = 1'000'000'000'000'000'000U;

  std::vector<std::uint64_t> weights;
  weights.reserve(shares.size());
  for (Integer& share : shares) {
    share *= denominator;
    share /= total;
    weights.push_back(std::max<std::uint64_t>(1, to_word(share)));
  }
  const std::uint64_t sum = std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
  *std::max_element(weights.begin(), weights.end()) += to_word(denominator) - sum;
  return weights;
}

}  // namespace plywise::detail
