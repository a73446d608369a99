#include "nn/line_network.hpp"

#include <algorithm>

namespace plywise::nn {
namespace {

constexpr std::size_t dense_width = LineLayers::dense_width;

std::vector<Lanes> read_rows(const Weights& weights, const std::string& name, std::size_t count,
                             std::size_t blanks = 0) {
  const auto numbers = weights.array(name, count * line_width, INT16_MAX);
  std::vector<Lanes> rows(count);
  for (std::size_t row = blanks; row < count; ++row)
    std::copy_n(&numbers[row * line_width], line_width, rows[row].values.begin());
  return rows;
}

LineLayers::Dense read_dense(const Weights& weights, const std::string& name) {
  const auto numbers = weights.array(name, dense_width * dense_width, INT16_MAX);
  const std::vector<Lanes> bias = read_rows(weights, name + "_bias", 2);
  LineLayers::Dense layer{{}, {bias[0], bias[1]}};
  for (std::size_t output = 0; output < dense_width; ++output) {
    for (std::size_t input = 0; input < dense_width; ++input) {
      layer.weights[(input / 2 * dense_width + output) * 2 + input % 2] =
          numbers[output * dense_width + input];
    }
  }
  return layer;
}

}  // namespace

const LineKernel& line_kernel(Kernel kernel) {
  const std::array kernels{&portable_line_kernel, &simd128_line_kernel, &avx2_line_kernel,
                           &vnni_line_kernel};
  return *kernels[static_cast<std::size_t>(kernel)];
}

LineNetwork::LineNetwork(const Weights& weights, std::size_t features, std::size_t blanks,
                         Kernel kernel)
    : kernel_(line_kernel(kernel)) {
  layers_.rows = read_rows(weights, "rows", features, blanks);
  layers_.keys = {read_rows(weights, "mover_keys", features, blanks),
                  read_rows(weights, "waiter_keys", features, blanks)};
  layers_.bias = read_rows(weights, "bias", 1).front();
  layers_.hidden = read_dense(weights, "hidden");
  layers_.outlook = read_dense(weights, "outlook");
  std::ranges::copy(weights.array("score", dense_width, INT16_MAX), layers_.score.begin());
  layers_.tempo = weights.array("tempo", 1, INT16_MAX).front();
}

LineState LineNetwork::start(std::size_t lines) const {
  LineState state;
  state.lines = lines;
  for (auto& side : state.sums) side.fill(layers_.bias);
  return state;
}

}  // namespace plywise::nn
