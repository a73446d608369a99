#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace plywise {

/// CRC-32. `so_far` is that of the bytes before these.
std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t so_far = 0);

inline std::uint32_t checksum(std::string_view bytes) {
  return checksum(std::as_bytes(std::span(bytes)));
}

}  // namespace plywise
