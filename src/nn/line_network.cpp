#include "nn/line_network.hpp"

namespace plywise::nn {

const LineKernel& line_kernel(Kernel kernel) {
  const std::array kernels{&portable_line_kernel, &simd128_line_kernel, &avx2_line_kernel,
                           &vnni_line_kernel};
  return *kernels[static_cast<std::size_t>(kernel)];
}

LineState LineNetwork::start(std::size_t lines) const {
  LineState state;
  state.lines = lines;
  for (auto& side : state.sums) side.fill(layers_.bias);
  return state;
}

}  // namespace plywise::nn
