#include "nn/line_network.hpp"

#include "support/support.hpp"

namespace plywise::test {
namespace {

using namespace nn;

constexpr std::size_t features = 40;

LineLayers random_layers(Random& random, std::uint64_t span) {
  LineLayers layers{};
  const auto fill = [&](auto& numbers) {
    for (std::int16_t& number : numbers)
      number = static_cast<std::int16_t>(random.below(span) - span / 2);
  };
  for (auto* rows : {&layers.rows, &layers.keys.front(), &layers.keys.back()}) {
    rows->resize(features);
    for (Lanes& row : *rows) fill(row.values);
  }
  for (auto* layer : {&layers.hidden, &layers.outlook}) {
    fill(layer->weights);
    for (Lanes& half : layer->bias) fill(half.values);
  }
  fill(layers.score);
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
  for (std::uint32_t step = 0; step < 100; ++step) {
    const Spot spot{{any_site(), any_site()}, {any_line(), any_line(), any_line(), any_line()}};
    kernel.change(layers, state,
                  std::array{SiteChange{spot.sites[0], spot.sites[1], spot.lines, step % 2}});
    state.mover = random.below(2);
    answers.push_back(kernel.run(layers, state));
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
