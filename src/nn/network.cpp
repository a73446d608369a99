#include "nn/network.hpp"

#include <algorithm>
#include <cstring>

#include "platform/simd128.hpp"
#include "platform/vectors.hpp"

namespace plywise::nn {
namespace {

/// A hidden unit is fully on at this value. Its product with an output weight fits 16 bits.
constexpr std::int16_t unit = 255;
constexpr int largest_output_weight = 127;

/// A unit that is fully on is worth about four points for each step of its weight.
constexpr int output_shift = 10;

constexpr std::size_t half_width = width / 2;

/// One source for every kernel, so that they cannot differ. `Lanes` is a vector register, and
/// `Span` units are summed at once, as many as there are registers for.
template <class Lanes, std::size_t Span>
[[gnu::always_inline]] inline Row hidden_sums(const Network::Layers& layers, const Input& mover,
                                              const Input& enemy) {
  constexpr std::size_t lanes = sizeof(Lanes) / sizeof(std::int16_t);
  Row hidden;
  for (std::size_t first = 0; first < width; first += Span) {
    std::array<Lanes, Span / lanes> sums{};
    const auto add = [&](const Row& row, std::size_t turned) __attribute__((always_inline)) {
      for (std::size_t index = 0; index < sums.size(); ++index) {
        Lanes part;
        std::memcpy(&part, &row.values[(first + index * lanes) ^ turned], sizeof part);
        sums[index] += part;
      }
    };
    add(layers.bias, 0);
    add(mover.kept, 0);
    add(enemy.kept, half_width);
    for (const Feature feature : mover.fresh) add(layers.rows[feature], 0);
    for (const Feature feature : enemy.fresh) add(layers.rows[feature], half_width);
    std::memcpy(&hidden.values[first], sums.data(), sizeof sums);
  }
  return hidden;
}

Output with_straight_units(int early, int late, const Row& hidden) {
  constexpr int half_point = Network::output_scale / 2;
  return {(early >> output_shift) + half_point * hidden.values[half_width - 2],
          (late >> output_shift) + half_point * hidden.values[half_width - 1]};
}

[[gnu::always_inline]] inline Output output_of(const Network::Head& head, const Row& hidden) {
  int early = 0;
  int late = 0;
  for (std::size_t index = 0; index < width; ++index) {
    const std::int16_t on = std::min(std::max(hidden.values[index], std::int16_t{0}), unit);
    early += static_cast<std::int16_t>(on * head.early.values[index]) * on;
    late += static_cast<std::int16_t>(on * head.late.values[index]) * on;
  }
  return with_straight_units(early, late, hidden);
}

Output run_portable(const Network::Layers& layers, const Network::Head& head, const Input& mover,
                    const Input& enemy) {
  using Lanes = std::uint16_t __attribute__((vector_size(16)));
  return output_of(head, hidden_sums<Lanes, half_width>(layers, mover, enemy));
}

#ifdef PLYWISE_SIMD128
Output run_simd128(const Network::Layers& layers, const Network::Head& head, const Input& mover,
                   const Input& enemy) {
  using namespace simd128;
  const Row hidden = hidden_sums<Shorts, half_width>(layers, mover, enemy);
  Ints early{};
  Ints late{};
  for (std::size_t index = 0; index < width; index += lanes) {
    const Shorts on = at_most(rectified(load(&hidden.values[index])), unit);
    early += paired_products(on * load(&head.early.values[index]), on);
    late += paired_products(on * load(&head.late.values[index]), on);
  }
  return with_straight_units(total(early), total(late), hidden);
}
#else
constexpr auto run_simd128 = run_portable;
#endif

[[PLYWISE_AVX2]] Output run_avx2(const Network::Layers& layers, const Network::Head& head,
                                 const Input& mover, const Input& enemy) {
  using Lanes = std::uint16_t __attribute__((vector_size(32)));
  return output_of(head, hidden_sums<Lanes, width>(layers, mover, enemy));
}

[[PLYWISE_VNNI]] Output run_vnni(const Network::Layers& layers, const Network::Head& head,
                                 const Input& mover, const Input& enemy) {
  using Lanes = std::uint16_t __attribute__((vector_size(64)));
  return output_of(head, hidden_sums<Lanes, width>(layers, mover, enemy));
}

/// A shorter row of version 1 fills the start of each half.
std::vector<Row> rows_from(const Weights& weights, const std::string& name, std::size_t count,
                           int largest) {
  const std::size_t half = weights.version() == 1 ? half_width / 2 : half_width;
  const auto numbers = weights.array(name, count * 2 * half, largest);
  std::vector<Row> rows(count);
  for (std::size_t index = 0; index < 2 * count; ++index)
    std::copy_n(&numbers[index * half], half, &rows[index / 2].values[index % 2 * half_width]);
  return rows;
}

}  // namespace

Kernel fastest_kernel() {
  if (has_vnni()) return Kernel::vnni;
  if (usable_vectors() >= Vectors::avx2) return Kernel::avx2;
#ifdef PLYWISE_SIMD128
  return Kernel::simd128;
#else
  return Kernel::portable;
#endif
}

Network::Network(const Weights& weights, std::size_t features, std::size_t buckets, Kernel kernel)
    : layers_{rows_from(weights, "rows", features, INT16_MAX),
              rows_from(weights, "bias", 1, INT16_MAX).front()},
      run_(std::array{run_portable, run_simd128, run_avx2,
                      run_vnni}[static_cast<std::size_t>(kernel)]) {
  const std::vector<Row> early = rows_from(weights, "early", buckets, largest_output_weight);
  const std::vector<Row> late = rows_from(weights, "late", buckets, largest_output_weight);
  for (std::size_t bucket = 0; bucket < buckets; ++bucket)
    heads_.push_back({early[bucket], late[bucket]});
}

void Network::extend(std::size_t features, std::size_t buckets) {
  layers_.rows.resize(features);
  heads_.resize(buckets, Head(heads_.back()));
}

}  // namespace plywise::nn
