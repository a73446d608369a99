// A file of learned weights: named arrays of 16-bit numbers. docs/training.md draws the layout.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plywise::nn {

class Weights {
 public:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20U;

  /// Throws InputError with the cause.
  explicit Weights(std::string_view bytes);

  [[nodiscard]] const std::string& game() const { return game_; }

  /// Of an array; 0 if there is none.
  [[nodiscard]] std::size_t size_of(const std::string& name) const {
    return arrays_.contains(name) ? arrays_.at(name).size() : 0;
  }

  /// Throws InputError unless the array is there, has this size, and keeps within plus or minus
  /// `largest`.
  [[nodiscard]] std::span<const std::int16_t> array(const std::string& name, std::size_t size,
                                                    int largest) const;

 private:
  std::string game_;
  std::map<std::string, std::vector<std::int16_t>> arrays_;
};

}  // namespace plywise::nn
