// Memory straight from the system, so that freeing it really gives it back.
#pragma once

#include <cstddef>

namespace plywise {

/// Filled with zeros. Null if the system refuses.
void* map_pages(std::size_t bytes);
/// Gives the memory back, and leaves the block readable.
void discard_pages(void* block, std::size_t bytes);
void unmap_pages(void* block, std::size_t bytes);

}  // namespace plywise
