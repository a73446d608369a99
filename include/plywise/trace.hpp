// The tree that a textbook search went through.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "plywise/types.hpp"

namespace plywise {

/// Values are those of the side to move at the root.
struct TraceNode {
  enum class Kind : std::uint8_t { max, min, chance, end, horizon };
  enum class Bound : std::uint8_t { exact, lower, upper };

  /// Alpha and beta on entering the node. An end that is not set is infinite.
  struct Window {
    std::optional<std::string> alpha;
    std::optional<std::string> beta;
  };

  int ply = 0;
  /// The move that led here; empty at the root.
  std::string move;
  std::string position;
  Kind kind = Kind::max;
  /// An exact number: a decimal for scores, and a fraction for expected rewards.
  std::string value;
  Bound bound = Bound::exact;
  std::optional<Window> window;
  /// The moves that a cut-off left unsearched.
  std::vector<std::string> cut;
};

struct Trace {
  std::string player;
  /// 0 if a position is not a board of one character a cell.
  int board_width = 0;
  /// In the order entered, so a node's children are the nodes one ply deeper that follow it.
  std::vector<TraceNode> nodes;
};

enum class TraceFormat : std::uint8_t { text, json, graphviz };

void write_trace(std::ostream& out, const Trace& trace, TraceFormat format);

}  // namespace plywise
