#include "games/gomoku/engine/network_layers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/gomoku/engine/features.hpp"

namespace plywise::gomoku {
namespace {

using nn::line_width;

/// Version 1 has the first half of each line, no gates, and a whole row for each feature. It is
/// read as the larger network with the rest at zero, which scores and ranks the same.
class LayerReader {
 public:
  explicit LayerReader(const nn::Weights& weights)
      : weights_(weights), is_small_(weights.version() == 1) {}

  [[nodiscard]] nn::LineLayers layers() const {
    const std::size_t width = is_small_ ? line_width / 2 : line_width;
    nn::LineLayers layers{};
    layers.rows = by_feature<nn::Lanes>("rows", width);
    layers.gates = gates();
    layers.keys = {by_feature<nn::Key>("mover_keys", nn::key_width),
                   by_feature<nn::Key>("waiter_keys", nn::key_width)};
    layers.bias = lanes("bias", width);
    read_dense(layers.hidden, "hidden", is_small_ ? 2 : 4, width);
    read_dense(layers.outlook, "outlook", 1, line_width);
    layers.score = lanes("score", line_width);
    layers.tempo = lanes("tempo", 1).values[0];
    if (weights_.size_of("deep") > 0) {
      read_dense(layers.deep, "deep", 1, line_width);
      layers.deep_score = lanes("deep_score", line_width);
    }
    return layers;
  }

 private:
  [[nodiscard]] nn::Lanes lanes(const std::string& name, std::size_t width) const {
    nn::Lanes read;
    std::ranges::copy(weights_.array(name, width, INT16_MAX), read.values.begin());
    return read;
  }

  template <class Row>
  [[nodiscard]] std::vector<Row> by_feature(const std::string& name, std::size_t width) const {
    const auto numbers = is_small_ ? weights_.array(name, feature_count * width, INT16_MAX)
                                   : weights_.array(name, part_count * width, INT16_MAX / 2);
    std::vector<Row> rows(feature_count);
    for (std::size_t feature = blank_features; feature < feature_count; ++feature) {
      const auto [one, other] = parts_of(feature);
      for (std::size_t lane = 0; lane < width; ++lane) {
        rows[feature].values[lane] = static_cast<std::int16_t>(
            is_small_ ? numbers[feature * width + lane]
                      : numbers[one * width + lane] + numbers[other * width + lane]);
      }
    }
    return rows;
  }

  [[nodiscard]] std::array<std::vector<nn::Gate>, 2> gates() const {
    const std::vector<nn::Gate> shut(feature_count);
    std::array by_side{shut, shut};
    if (is_small_) return by_side;
    for (std::size_t role = 0; role < 2; ++role) {
      const auto rows = by_feature<nn::Lanes>(role == 0 ? "own_gates" : "rival_gates", line_width);
      for (std::size_t feature = 0; feature < feature_count; ++feature) {
        for (std::size_t lane = 0; lane < line_width; ++lane) {
          const auto factor = static_cast<std::int8_t>(
              std::clamp<int>(rows[feature].values[lane], -INT8_MAX, INT8_MAX));
          by_side[0][feature].factors[2 * lane + role] = factor;
          by_side[1][feature].factors[2 * lane + 1 - role] = factor;
        }
      }
    }
    return by_side;
  }

  /// The file has the first `width` inputs of each of the first `groups`.
  template <class Dense>
  void read_dense(Dense& layer, const std::string& name, std::size_t groups,
                  std::size_t width) const {
    const std::size_t inputs = groups * width;
    const auto numbers = weights_.array(name, line_width * inputs, INT16_MAX);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const std::size_t output = index / inputs;
      const std::size_t input = index % inputs / width * line_width + index % width;
      layer.weights[(input / 2 * line_width + output) * 2 + input % 2] = numbers[index];
    }
    layer.bias = lanes(name + "_bias", line_width);
  }

  const nn::Weights& weights_;
  bool is_small_;
};

}  // namespace

nn::LineLayers layers_from(const nn::Weights& weights) {
  if (weights.game() != "gomoku")
    throw InputError(fmt::format("the weights are for {}, not gomoku", quote(weights.game())));
  return LayerReader(weights).layers();
}

}  // namespace plywise::gomoku
