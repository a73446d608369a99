// The parsers, as libFuzzer and the ordinary tests both run them.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plywise::fuzz {

struct Target {
  std::string_view name;
  /// Says whether the input was taken. A refusal is caught, so whatever escapes is a fault.
  bool (*run)(std::string_view input);
  /// Inputs that it takes.
  std::vector<std::string> (*seeds)();
};

std::span<const Target> targets();

std::vector<std::string> record_seeds();
std::vector<std::string> binary_seeds();
std::vector<std::string> policy_seeds();
std::vector<std::string> position_seeds();
std::vector<std::string> certificate_seeds();
std::vector<std::string> protocol_seeds();

/// A file of this process's own.
std::filesystem::path scratch_file();

}  // namespace plywise::fuzz
