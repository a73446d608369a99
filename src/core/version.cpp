#include "plywise/types.hpp"

namespace plywise {

std::string_view version() {
  return PLYWISE_VERSION;
}

}  // namespace plywise
