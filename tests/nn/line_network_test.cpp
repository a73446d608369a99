#include "nn/line_network.hpp"

#include <bit>

#include "support/support.hpp"

namespace plywise::test {
namespace {

using namespace nn;

constexpr std::size_t features = 40;

LineLayers random_layers(Random& random, std::uint64_t span) {
  LineLayers layers{};
  const auto fill = [&](auto& numbers) {
    for (auto& number : numbers)
      number =
          static_cast<std::remove_reference_t<decltype(number)>>(random.below(span) - span / 2);
  };
  layers.rows.resize(features);
  for (Lanes& row : layers.rows) fill(row.values);
  for (std::size_t side = 0; side < 2; ++side) {
    layers.gates[side].resize(features);
    for (Gate& gate : layers.gates[side]) fill(gate.factors);
    layers.keys[side].resize(features);
    for (nn::Key& key : layers.keys[side]) fill(key.values);
  }
  fill(layers.hidden.weights);
  fill(layers.deep.weights);
  fill(layers.outlook.weights);
  for (Lanes* lanes : {&layers.hidden.bias, &layers.deep.bias, &layers.outlook.bias, &layers.score,
                       &layers.deep_score})
    fill(lanes->values);
  return layers;
}

/// The scores and priors that a kernel gives as random sites change.
std::vector<int> answers_of(const LineKernel& kernel, std::uint64_t seed, std::uint64_t span) {
  Random random(seed);
  const LineLayers layers = random_layers(random, span);
  LineState state;
  state.lines = 1 + random.below(nn::most_lines);
  const auto any_site = [&] { return random.next() & 0x001F'001F'001F'001FU; };
  const auto any_line = [&] { return static_cast<std::uint8_t>(random.below(state.lines)); };
  std::vector<int> answers;
  std::vector<Spot> spots;
  std::array<std::vector<std::uint16_t>, 2> threats;
  for (std::uint32_t step = 0; step < 100; ++step) {
    const Spot spot{{any_site(), any_site()}, {any_line(), any_line(), any_line(), any_line()}};
    std::vector<SpotChange> changes(random.below(20));
    for (SpotChange& change : changes) {
      change.lines = {any_line(), any_line(), any_line(), any_line()};
      change.after = change.before = std::bit_cast<Features>(std::array{any_site(), any_site()});
      for (auto count = random.below(5); count > 0; --count)
        change.after[random.below(change.after.size())] = feature_on(any_site(), 0);
    }
    kernel.change(layers, state, changes);
    state.mover = random.below(2);
    spots.push_back(spot);
    if (random.below(4) == 0) threats[random.below(2)].push_back(static_cast<std::uint16_t>(step));
    answers.push_back(kernel.run(layers, state, {spots.data(), {threats[0], threats[1]}}));
    kernel.rank(layers, state, std::array{&spot}, std::span(&answers.emplace_back(), 1));
  }
  return answers;
}

TEST(LineNetwork, GivesTheSameBitsOnEveryKernelEvenWhereSumsOverflow) {
  if (fastest_kernel() == Kernel::portable) GTEST_SKIP() << "this processor has one kernel";
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const std::uint64_t span = std::uint64_t{1} << (7 + seed % 10);
    for (const Kernel kernel : {Kernel::simd128, Kernel::avx2, Kernel::vnni}) {
      if (kernel > fastest_kernel()) break;
      ASSERT_EQ(answers_of(line_kernel(kernel), seed, span),
                answers_of(portable_line_kernel, seed, span));
    }
  }
}

}  // namespace
}  // namespace plywise::test
