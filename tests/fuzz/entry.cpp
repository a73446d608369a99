// What libFuzzer calls. $PLYWISE_FUZZ names the target, and the first argument is its corpus.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "fuzz/targets.hpp"

namespace plywise::fuzz {
namespace {

const Target& chosen_target() {
  const char* const name = std::getenv("PLYWISE_FUZZ");  // NOLINT(concurrency-mt-unsafe)
  const auto found = std::ranges::find(targets(), name == nullptr ? "" : name, &Target::name);
  if (found == targets().end()) throw std::invalid_argument("PLYWISE_FUZZ names no target");
  return *found;
}

}  // namespace
}  // namespace plywise::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  if (*count < 2 || !std::filesystem::is_directory((*words)[1])) return 0;
  int number = 0;
  for (const std::string& seed : plywise::fuzz::chosen_target().seeds())
    std::ofstream(std::filesystem::path((*words)[1]) / std::to_string(++number)) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const auto& target = plywise::fuzz::chosen_target();
  target.run({bytes, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
