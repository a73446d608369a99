// The line network's arithmetic, in plain loops. Every other kernel gives these bits.
#include <algorithm>

#include "nn/line_network.hpp"

namespace plywise::nn {
namespace {

std::int16_t wrapped(int number) {
  return static_cast<std::int16_t>(number);
}

std::int16_t saturated(int number) {
  return wrapped(std::clamp<int>(number, INT16_MIN, INT16_MAX));
}

std::int16_t clipped(int sum) {
  return wrapped(std::clamp<int>(sum, 0, LineLayers::unit));
}

Lanes rectified(Lanes lanes) {
  for (std::int16_t& value : lanes.values) value = std::max(value, std::int16_t{0});
  return lanes;
}

void add_clipped(Lanes& total, const Lanes& sums, int shift) {
  for (std::size_t lane = 0; lane < line_width; ++lane)
    total.values[lane] = wrapped(total.values[lane] + clipped(sums.values[lane] >> shift));
}

/// Unsigned, so that sums of products wrap round whatever the weights are.
std::uint32_t product(std::int16_t a, std::int16_t b) {
  return static_cast<std::uint32_t>(a * b);
}

int scaled(std::uint32_t products) {
  return static_cast<std::int32_t>(products) >> LineLayers::fraction_bits;
}

template <std::size_t Groups>
Lanes through(const LineLayers::Dense<Groups>& layer, const std::array<Lanes, Groups>& inputs) {
  std::array<std::uint32_t, line_width> sums{};
  for (std::size_t input = 0; input < layer.inputs; input += 2) {
    const std::int16_t* const both = &inputs[input / line_width].values[input % line_width];
    for (std::size_t output = 0; output < line_width; ++output) {
      const std::size_t pair = input * line_width + 2 * output;
      sums[output] +=
          product(both[0], layer.weights[pair]) + product(both[1], layer.weights[pair + 1]);
    }
  }
  Lanes outputs;
  for (std::size_t output = 0; output < line_width; ++output)
    outputs.values[output] = wrapped(saturated(scaled(sums[output])) + layer.bias.values[output]);
  return outputs;
}

Lanes threat_at(const LineLayers& layers, const LineState& state, const Spot& spot,
                std::size_t side) {
  Lanes threat;
  threat.values.fill(LineLayers::threat_start);
  for (std::size_t line = 0; line < spot.lines.size(); ++line) {
    const auto& gate = layers.gates[side][feature_on(spot.sites[side], line)].factors;
    const auto& first = state.sums[0][spot.lines[line]].values;
    const auto& second = state.sums[1][spot.lines[line]].values;
    for (std::size_t lane = 0; lane < line_width; ++lane) {
      const int passed = saturated(clipped(first[lane]) * gate[2 * lane] +
                                   clipped(second[lane]) * gate[2 * lane + 1]);
      threat.values[lane] = wrapped(threat.values[lane] + (passed >> LineLayers::gate_bits));
    }
  }
  return threat;
}

void change(const LineLayers& layers, LineState& state, std::span<const SpotChange> changes) {
  for (const SpotChange& spot : changes) {
    for (std::size_t slot = 0; slot < spot.before.size(); ++slot) {
      const Lanes before = layers.rows[spot.before[slot]];
      const Lanes after = layers.rows[spot.after[slot]];
      auto& sum = state.sums[slot / 4][spot.lines[slot % 4]].values;
      for (std::size_t lane = 0; lane < line_width; ++lane)
        sum[lane] = wrapped(sum[lane] + after.values[lane] - before.values[lane]);
    }
  }
}

int run(const LineLayers& layers, LineState& state, const Threats& threats) {
  LineLayers::Totals totals{};
  for (std::size_t side = 0; side < 2; ++side) {
    const std::size_t role = side ^ state.mover;
    for (const Lanes& sum : std::span(state.sums[side]).first(state.lines))
      add_clipped(totals[role], sum, 0);
    for (const std::size_t place : threats.places[side]) {
      add_clipped(totals[2 + role], threat_at(layers, state, threats.spots[place], side),
                  LineLayers::threat_bits);
    }
  }
  const Lanes hidden = rectified(through(layers.hidden, totals));
  const Lanes deep = rectified(through(layers.deep, {hidden}));
  std::uint32_t score = 0;
  for (std::size_t lane = 0; lane < line_width; ++lane) {
    score += product(hidden.values[lane], layers.score.values[lane]) +
             product(deep.values[lane], layers.deep_score.values[lane]);
  }
  state.outlook = through(layers.outlook, {hidden});
  return scaled(score) + layers.tempo;
}

void rank(const LineLayers& layers, const LineState& state, std::span<const Spot* const> spots,
          std::span<int> priors) {
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const Spot& spot = *spots[index];
    std::uint32_t prior = 0;
    for (std::size_t role = 0; role < 2; ++role) {
      const std::size_t side = role ^ state.mover;
      for (std::size_t line = 0; line < spot.lines.size(); ++line) {
        const auto& key = layers.keys[role][feature_on(spot.sites[side], line)].values;
        const auto& sum = state.sums[side][spot.lines[line]].values;
        const std::int16_t* const outlook = &state.outlook.values[role * key_width];
        for (std::size_t lane = 0; lane < key_width; ++lane)
          prior += product(key[lane], wrapped(clipped(sum[lane]) + outlook[lane]));
      }
    }
    priors[index] = scaled(prior);
  }
}

}  // namespace

constinit const LineKernel portable_line_kernel{change, run, rank};

}  // namespace plywise::nn
