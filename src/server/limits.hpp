// What one request may ask for. docs/server.md lists these.
#pragma once

#include <chrono>
#include <cstddef>

#include "core/memory.hpp"
#include "plywise/budget.hpp"

namespace plywise::server {

constexpr std::size_t largest_request = 2 * mebibyte;
constexpr int deepest_request = 8;
constexpr std::size_t most_moves = 2000;

constexpr std::size_t largest_upload = 32 * mebibyte;
constexpr std::size_t largest_record_file = 8 * mebibyte;
constexpr std::size_t kept_upload_bytes = 128 * mebibyte;
constexpr std::size_t arriving_upload_bytes = 2 * largest_upload;
constexpr std::size_t kept_uploads = 64;

/// A browser opens six connections to a server, so this leaves it two for quick calls.
constexpr std::size_t most_searches = 4;

/// Those that the command line sets.
struct Limits {
  /// For each search.
  int threads = 1;
  std::chrono::milliseconds time = std::chrono::minutes(5);
  /// For all searches together.
  std::size_t memory_mb = 2048;
  Tablebases tablebases{};
};

}  // namespace plywise::server
