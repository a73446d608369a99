#include "core/checksum.hpp"

#include <zlib.h>

namespace plywise {

std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t so_far) {
  // Given a null pointer, zlib would start again.
  if (bytes.empty()) return so_far;
  return static_cast<std::uint32_t>(
      crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace plywise
