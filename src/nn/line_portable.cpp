// The line network's arithmetic, in plain loops. Every other kernel gives these bits.
#include <algorithm>

#include "nn/line_network.hpp"

namespace plywise::nn {
namespace {

constexpr std::size_t dense_width = LineLayers::dense_width;
using Layer = std::array<std::int16_t, dense_width>;

std::int16_t wrapped(int number) {
  return static_cast<std::int16_t>(number);
}

std::int16_t clipped(std::int16_t sum) {
  return std::min(std::max(sum, std::int16_t{0}), LineLayers::unit);
}

/// Unsigned, so that sums of products wrap round whatever the weights are.
std::uint32_t product(std::int16_t a, std::int16_t b) {
  return static_cast<std::uint32_t>(a * b);
}

int scaled(std::uint32_t products) {
  return static_cast<std::int32_t>(products) >> LineLayers::fraction_bits;
}

Layer through(const LineLayers::Dense& layer, const Layer& inputs) {
  std::array<std::uint32_t, dense_width> sums{};
  for (std::size_t input = 0; input < dense_width; input += 2) {
    for (std::size_t output = 0; output < dense_width; ++output) {
      const std::size_t pair = input * dense_width + 2 * output;
      sums[output] += product(inputs[input], layer.weights[pair]) +
                      product(inputs[input + 1], layer.weights[pair + 1]);
    }
  }
  Layer outputs;
  for (std::size_t output = 0; output < dense_width; ++output) {
    outputs[output] = wrapped(std::clamp<int>(scaled(sums[output]), INT16_MIN, INT16_MAX) +
                              layer.bias[output / line_width].values[output % line_width]);
  }
  return outputs;
}

void change(const LineLayers& layers, LineState& state, std::span<const SiteChange> changes) {
  for (const SiteChange& site : changes) {
    for (std::size_t line = 0; line < site.lines.size(); ++line) {
      const Lanes before = layers.rows[feature_on(site.before, line)];
      const Lanes after = layers.rows[feature_on(site.after, line)];
      auto& sum = state.sums[site.side][site.lines[line]].values;
      for (std::size_t lane = 0; lane < line_width; ++lane)
        sum[lane] = wrapped(sum[lane] + after.values[lane] - before.values[lane]);
    }
  }
}

int run(const LineLayers& layers, LineState& state) {
  Layer totals{};
  for (std::size_t role = 0; role < 2; ++role) {
    for (const Lanes& sum : std::span(state.sums[role ^ state.mover]).first(state.lines)) {
      for (std::size_t lane = 0; lane < line_width; ++lane) {
        std::int16_t& total = totals[role * line_width + lane];
        total = wrapped(total + clipped(sum.values[lane]));
      }
    }
  }
  Layer hidden = through(layers.hidden, totals);
  std::uint32_t score = 0;
  for (std::size_t index = 0; index < dense_width; ++index) {
    hidden[index] = std::max(hidden[index], std::int16_t{0});
    score += product(hidden[index], layers.score[index]);
  }
  const Layer outlook = through(layers.outlook, hidden);
  for (std::size_t role = 0; role < 2; ++role)
    std::copy_n(&outlook[role * line_width], line_width, state.outlook[role].values.begin());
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
        for (std::size_t lane = 0; lane < line_width; ++lane)
          prior +=
              product(key[lane], wrapped(clipped(sum[lane]) + state.outlook[role].values[lane]));
      }
    }
    priors[index] = scaled(prior);
  }
}

}  // namespace

constinit const LineKernel portable_line_kernel{change, run, rank};

}  // namespace plywise::nn
