// A position as the Gomoku network learns from it: a head, its entries, and then the looks of its
// threats. The mover's lines and threats come first. gomoku_data.py reads them as 32-bit numbers.
#pragma once

#include <cstdint>

namespace plywise::gomoku_examples {

constexpr int directions = 4;
constexpr std::uint8_t no_candidate = 255;
/// Only lines that have features are numbered.
constexpr std::uint8_t no_line = 255;

struct Head {
  std::int32_t size = 0;  // how many entries and looks follow
  std::int32_t score = 0;
  std::int32_t lambda_return = 0;
  std::int32_t mover_lines = 0;
  std::int32_t lines = 0;
  std::int32_t mover_threats = 0;
  std::int32_t threats = 0;
  std::int32_t candidates = 0;
  std::int32_t played = 0;  // which candidate, or -1
  /// By the engine, if it was given weights: the score, and the prior of the move played.
  std::int32_t by_engine = 0;
  std::int32_t prior = 0;
};

/// A feature that is not a blank.
struct Entry {
  std::uint16_t feature;
  std::uint8_t candidate;
  std::uint8_t line;
};

/// A threat has one in each direction. Where its feature is a blank, it sees no lines.
struct Look {
  std::uint16_t feature;
  std::uint8_t rival_line;
  std::uint8_t own_line;
};

}  // namespace plywise::gomoku_examples
