#pragma once

#include <optional>
#include <vector>

#include "games/kinarow/rules/position.hpp"
#include "players/player_spec.hpp"
#include "plywise/trace.hpp"
#include "textbook/search.hpp"

namespace plywise::detail {

/// Writes down a textbook search. Throws BudgetExceeded past the memory budget.
class TraceRecorder final : public textbook::Observer<kinarow::Position> {
 public:
  /// `depth` is the search's horizon, and `last_ply` the deepest ply to keep.
  TraceRecorder(const PlayerSpec& spec, const kinarow::Position& root, std::optional<int> depth,
                std::optional<int> last_ply, MemoryAccount& memory);

  void enter(const kinarow::Position& position, std::span<const Move> path,
             std::optional<textbook::Window> window) override;
  void cut(std::span<const Move> skipped) override;
  void leave(const Rational& value) override;

  Trace take() { return std::move(trace_); }

 private:
  struct OpenNode {
    std::optional<std::size_t> index;  // nothing for a node too deep to keep
    std::optional<textbook::Window> window;
  };

  [[nodiscard]] TraceNode::Kind kind_of(const kinarow::Position& position, int ply) const;

  bool averages_;
  std::optional<int> depth_;
  std::optional<int> last_ply_;
  MemoryCharge charge_;
  Trace trace_;
  std::vector<OpenNode> open_;
};

}  // namespace plywise::detail
