// The command line that the feature programs share: [--weights FILE] SHARD...
#pragma once

#include <iostream>
#include <optional>
#include <span>
#include <string_view>

#include "nn/weights.hpp"
#include "platform/files.hpp"
#include "plywise/record.hpp"

namespace plywise {

/// `start` is given the weights, if any, and returns what writes one game. This returns the exit
/// status.
template <class Start>
int write_features(int count, char** words, Start start) try {
  std::span<char*> rest(words + 1, words + count);
  std::optional<nn::Weights> weights;
  if (rest.size() >= 2 && std::string_view(rest[0]) == "--weights") {
    weights.emplace(read_file(rest[1], nn::Weights::most_bytes));
    rest = rest.subspan(2);
  }
  const auto write_game = start(weights);
  for (const char* const shard : rest) {
    read_records(shard, [&](std::uint64_t /*number*/, const Record& record) {
      write_game(record);
      return true;
    });
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

}  // namespace plywise
