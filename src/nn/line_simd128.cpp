// The arithmetic of line_portable.cpp, with a line in four registers.
#include "nn/changed_features.hpp"
#include "platform/simd128.hpp"

#ifdef PLYWISE_SIMD128
namespace plywise::nn {
namespace {

using namespace simd128;

constexpr std::size_t quarters = line_width / lanes;
using Line = std::array<Shorts, quarters>;

Shorts quarter_of(const Lanes& line, std::size_t quarter) {
  return load(&line.values[quarter * lanes]);
}

Shorts clipped(Shorts sum) {
  return at_most(rectified(sum), LineLayers::unit);
}

template <std::size_t Groups>
Line through(const LineLayers::Dense<Groups>& layer, const std::array<Line, Groups>& inputs) {
  std::array<std::uint32_t, Groups * line_width / 2> pairs;
  std::memcpy(pairs.data(), inputs.data(), sizeof inputs);
  std::array<Ints, 2 * quarters> sums{};
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const std::int16_t* weights = &layer.weights[2 * pair * line_width];
    const auto both = Shorts(Ints{} + pairs[pair]);
    for (std::size_t part = 0; part < sums.size(); ++part)
      sums[part] += paired_products(both, load(weights + part * lanes));
  }
  Line outputs;
  for (std::size_t quarter = 0; quarter < quarters; ++quarter) {
    outputs[quarter] =
        narrowed<LineLayers::fraction_bits>(sums[2 * quarter], sums[2 * quarter + 1]) +
        quarter_of(layer.bias, quarter);
  }
  return outputs;
}

void change(const LineLayers& layers, LineState& state, std::span<const SpotChange> changes) {
  for (ChangedFeatures changed(layers, state, changes); changed.has_more();) {
    const auto [sum, before, after] = changed.take();
    for (std::size_t quarter = 0; quarter < quarters; ++quarter) {
      store(&sum.values[quarter * lanes],
            quarter_of(sum, quarter) + quarter_of(after, quarter) - quarter_of(before, quarter));
    }
  }
}

/// By the line and the side.
using ClippedLines = std::array<std::array<Line, 2>, most_lines>;

Line threat_at(const LineLayers& layers, const ClippedLines& lines, const Spot& spot,
               std::size_t side) {
  Line threat;
  threat.fill(Shorts{} + LineLayers::threat_start);
  for (std::size_t line = 0; line < spot.lines.size(); ++line) {
    const Gate& gate = layers.gates[side][feature_on(spot.sites[side], line)];
    const auto& [first, second] = lines[spot.lines[line]];
    for (std::size_t quarter = 0; quarter < quarters; ++quarter) {
      const Shorts factors = load(&gate.factors[2 * quarter * lanes]);
      const Shorts passed = saturated_sum(first[quarter] * shifted_down(factors << 8, 8),
                                          second[quarter] * shifted_down(factors, 8));
      threat[quarter] += shifted_down(passed, LineLayers::gate_bits);
    }
  }
  return threat;
}

std::array<Line, 4> totals_of(const LineLayers& layers, const LineState& state,
                              const Threats& threats) {
  std::array<Line, 4> totals;
  ClippedLines lines;
  for (std::size_t side = 0; side < 2; ++side) {
    Line total{};
    for (std::size_t line = 0; line < state.lines; ++line) {
      for (std::size_t quarter = 0; quarter < quarters; ++quarter) {
        lines[line][side][quarter] = clipped(quarter_of(state.sums[side][line], quarter));
        total[quarter] += lines[line][side][quarter];
      }
    }
    totals[side ^ state.mover] = total;
  }
  for (std::size_t side = 0; side < 2; ++side) {
    Line total{};
    for (const std::size_t place : threats.places[side]) {
      const Line threat = threat_at(layers, lines, threats.spots[place], side);
      for (std::size_t quarter = 0; quarter < quarters; ++quarter)
        total[quarter] += clipped(shifted_down(threat[quarter], LineLayers::threat_bits));
    }
    totals[2 + (side ^ state.mover)] = total;
  }
  return totals;
}

int run(const LineLayers& layers, LineState& state, const Threats& threats) {
  Line hidden = through(layers.hidden, totals_of(layers, state, threats));
  Ints score{};
  for (std::size_t quarter = 0; quarter < quarters; ++quarter) {
    hidden[quarter] = rectified(hidden[quarter]);
    score += paired_products(hidden[quarter], quarter_of(layers.score, quarter));
  }
  const Line deep = through(layers.deep, {hidden});
  for (std::size_t quarter = 0; quarter < quarters; ++quarter)
    score += paired_products(rectified(deep[quarter]), quarter_of(layers.deep_score, quarter));
  const Line outlook = through(layers.outlook, {hidden});
  std::memcpy(state.outlook.values.data(), outlook.data(), sizeof outlook);
  return (total(score) >> LineLayers::fraction_bits) + layers.tempo;
}

void rank(const LineLayers& layers, const LineState& state, std::span<const Spot* const> spots,
          std::span<int> priors) {
  const std::size_t mover = state.mover;
  const std::array keys{layers.keys[0].data(), layers.keys[1].data()};
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const Spot& spot = *spots[index];
    Ints prior{};
    for (std::size_t role = 0; role < 2; ++role) {
      const std::size_t side = role ^ mover;
      for (std::size_t line = 0; line < spot.lines.size(); ++line) {
        const Lanes& sum = state.sums[side][spot.lines[line]];
        const Key& key = keys[role][feature_on(spot.sites[side], line)];
        for (std::size_t quarter = 0; quarter < 2; ++quarter) {
          const Shorts outlook = quarter_of(state.outlook, 2 * role + quarter);
          prior += paired_products(clipped(quarter_of(sum, quarter)) + outlook,
                                   load(&key.values[quarter * lanes]));
        }
      }
    }
    priors[index] = total(prior) >> LineLayers::fraction_bits;
  }
}

constexpr LineKernel kernel{change, run, rank};

}  // namespace

constinit const LineKernel& simd128_line_kernel = kernel;

}  // namespace plywise::nn
#else
constinit const plywise::nn::LineKernel& plywise::nn::simd128_line_kernel = portable_line_kernel;
#endif
