#include "formats/policy/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plywise::formats {
namespace {

using namespace kinarow;

std::uint64_t to_word(const Integer& number) {
  std::uint64_t word = 0;
  mpz_export(&word, nullptr, -1, sizeof word, 0, 0, number.get_mpz_t());
  return word;
}

std::vector<std::uint64_t> whole_weights(const std::vector<double>& probabilities) {
  std::vector<Rational> shares;
  Rational total = 0;
  for (const double probability : probabilities) {
    total += shares.emplace_back(parse_rational(fmt::format("{}", probability)));
  }
  Integer denominator = 1;
  for (Rational& share : shares) {
    share /= total;
    denominator = lcm(denominator, share.get_den());
  }
  if (denominator > Integer(1) << 32U) denominator = Integer("1000000000000000000");

  std::vector<std::uint64_t> weights;
  weights.reserve(shares.size());
  for (const Rational& share : shares) {
    weights.push_back(std::max<std::uint64_t>(1, to_word(Integer(share * denominator))));
  }
  const std::uint64_t sum = std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
  *std::max_element(weights.begin(), weights.end()) += to_word(denominator) - sum;
  return weights;
}

}  // namespace

Picked weigh(const CellValues& probabilities, Mask legal) {
  Picked picked;
  std::vector<double> positive;
  for (const Cell cell : Cells(legal)) {
    const double probability = probabilities[cell];
    if (probability < 0 || std::isinf(probability)) {
      throw InputError(fmt::format("cell {} has the probability {}", cell, probability));
    }
    if (std::isnan(probability) || probability == 0) continue;
    picked.moves |= bit(cell);
    positive.push_back(probability);
  }
  if (std::adjacent_find(positive.begin(), positive.end(), std::not_equal_to<>()) !=
      positive.end()) {
    picked.weights = whole_weights(positive);
  }
  return picked;
}

}  // namespace plywise::formats
