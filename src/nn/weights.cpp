#include "nn/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/bytes.hpp"
#include "core/checksum.hpp"
#include "plywise/types.hpp"

namespace plywise::nn {
namespace {

constexpr std::string_view magic = "plywise weights\n";
constexpr std::size_t latest_version = 2;

InputError damaged() {
  return InputError("the weights are damaged or cut short");
}

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw damaged();
  const std::string_view front = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return front;
}

std::size_t take_number(std::string_view& bytes, std::size_t width) {
  return static_cast<std::size_t>(little_endian(take(bytes, width)));
}

std::string take_name(std::string_view& bytes) {
  return std::string(take(bytes, take_number(bytes, 1)));
}

}  // namespace

Weights::Weights(std::string_view bytes) {
  if (!bytes.starts_with(magic)) throw InputError("this is not a file of plywise weights");
  bytes.remove_prefix(magic.size());
  version_ = take_number(bytes, 4);
  if (version_ < 1 || version_ > latest_version) {
    throw InputError(
        fmt::format("the weights are of version {}, and this plywise reads versions 1 to {}",
                    version_, latest_version));
  }
  checksum_ = static_cast<std::uint32_t>(take_number(bytes, 4));
  if (checksum_ != checksum(bytes)) throw damaged();
  game_ = take_name(bytes);
  while (!bytes.empty()) {
    std::vector<std::int16_t>& numbers = arrays_[take_name(bytes)];
    const std::size_t count = take_number(bytes, 4);
    if (count > bytes.size() / 2) throw damaged();
    static_assert(std::endian::native == std::endian::little);
    numbers.resize(numbers.size() + count);
    std::ranges::copy(take(bytes, 2 * count),
                      reinterpret_cast<char*>(std::span(numbers).last(count).data()));
  }
}

std::span<const std::int16_t> Weights::array(const std::string& name, std::size_t size,
                                             int largest) const {
  const auto found = arrays_.find(name);
  const std::size_t count = found == arrays_.end() ? 0 : found->second.size();
  if (found == arrays_.end() || count != size) {
    throw InputError(
        fmt::format("the weights have {} numbers for `{}`, where {} belong", count, name, size));
  }
  if (std::ranges::any_of(found->second, [&](int number) { return std::abs(number) > largest; }))
    throw InputError(fmt::format("the weights for `{}` go beyond {}", name, largest));
  return found->second;
}

}  // namespace plywise::nn
