// Writes down a textbook search.
#pragma once

#include "plywise/trace.hpp"
#include "textbook/search.hpp"

namespace plywise::detail {

/// Throws BudgetExceeded past the memory budget.
class TraceRecorder {
 public:
  /// `last_ply` is the deepest to keep. The values are expected rewards if it `averages`.
  TraceRecorder(Trace heading, bool averages, std::optional<int> last_ply, MemoryAccount& memory)
      : averages_(averages), last_ply_(last_ply), charge_(memory), trace_(std::move(heading)) {}

  /// Says whether the node is kept. It must then be described.
  bool enter(int ply, std::optional<textbook::Window> window);
  void describe(std::string move, std::string position, TraceNode::Kind kind);
  [[nodiscard]] bool keeps_this_node() const { return open_.back().index.has_value(); }
  void cut(std::vector<std::string> skipped);
  void leave(const Rational& value);

  Trace take() { return std::move(trace_); }

 private:
  struct OpenNode {
    std::optional<std::size_t> index;  // nothing for a node too deep to keep
    std::optional<textbook::Window> window;
  };

  void charge(std::size_t bytes);

  bool averages_;
  std::optional<int> last_ply_;
  MemoryCharge charge_;
  Trace trace_;
  std::vector<OpenNode> open_;
};

}  // namespace plywise::detail
