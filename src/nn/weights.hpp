// A file of learned weights: named arrays of 16-bit numbers. docs/training.md draws the layout.
#pragma once

#include <any>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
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

  /// It tells which arrays a game has.
  [[nodiscard]] std::size_t version() const { return version_; }
  [[nodiscard]] const std::string& game() const { return game_; }
  /// The file's own, which tells one set of weights from another.
  [[nodiscard]] std::uint32_t stated_checksum() const { return checksum_; }

  /// Of an array; 0 if there is none.
  [[nodiscard]] std::size_t size_of(const std::string& name) const {
    return arrays_.contains(name) ? arrays_.at(name).size() : 0;
  }

  /// Throws InputError unless the array is there, has this size, and keeps within plus or minus
  /// `largest`.
  [[nodiscard]] std::span<const std::int16_t> array(const std::string& name, std::size_t size,
                                                    int largest) const;

  /// What `build` made of them the first time. Weights are for one game, so it is always one type.
  template <class Built, class Build>
  [[nodiscard]] std::shared_ptr<const Built> built_once(Build build) const {
    const std::scoped_lock lock(built_->mutex);
    if (!built_->made.has_value()) built_->made = std::shared_ptr<const Built>(build());
    return std::any_cast<std::shared_ptr<const Built>>(built_->made);
  }

 private:
  struct Kept {
    std::mutex mutex;
    std::any made;
  };

  std::shared_ptr<Kept> built_ = std::make_shared<Kept>();
  std::size_t version_ = 0;
  std::uint32_t checksum_ = 0;
  std::string game_;
  std::map<std::string, std::vector<std::int16_t>> arrays_;
};

}  // namespace plywise::nn
