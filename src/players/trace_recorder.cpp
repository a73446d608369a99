#include "players/trace_recorder.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "games/kinarow/rules/notation.hpp"
#include "games/kinarow/state.hpp"

namespace plywise::detail {
namespace {

std::optional<std::string> window_end(int score) {
  if (std::abs(score) == textbook::infinity) return std::nullopt;
  return to_decimal(fraction(score, textbook::point));
}

}  // namespace

TraceRecorder::TraceRecorder(const PlayerSpec& spec, const kinarow::Position& root,
                             std::optional<int> depth, std::optional<int> last_ply,
                             MemoryAccount& memory)
    : averages_(spec.method == Method::expectimax),
      depth_(depth),
      last_ply_(last_ply),
      charge_(memory),
      trace_{spec.name, static_cast<int>(root.geometry().width()), {}} {}

TraceNode::Kind TraceRecorder::kind_of(const kinarow::Position& position, int ply) const {
  if (position.is_over()) return TraceNode::Kind::end;
  if (ply == depth_) return TraceNode::Kind::horizon;
  if (ply % 2 == 0) return TraceNode::Kind::max;
  return averages_ ? TraceNode::Kind::chance : TraceNode::Kind::min;
}

void TraceRecorder::enter(const kinarow::Position& position, std::span<const Move> path,
                          std::optional<textbook::Window> window) {
  const auto ply = static_cast<int>(path.size());
  if (last_ply_ && ply > *last_ply_) {
    open_.push_back({});
    return;
  }
  // While the list grows it exists twice.
  const std::size_t bytes = 2 * sizeof(TraceNode) + 2 * position.geometry().cells();
  try {
    charge_.add(bytes);
  } catch (const BudgetExceeded& error) {
    throw BudgetExceeded(Limit::memory,
                         fmt::format("{} after {} nodes of the trace; --trace-depth keeps fewer",
                                     error.what(), trace_.nodes.size()));
  }
  open_.push_back({trace_.nodes.size(), window});
  TraceNode& node = trace_.nodes.emplace_back();
  node.ply = ply;
  if (!path.empty()) node.move = std::to_string(path.back());
  node.position = kinarow::write_board(position);
  node.kind = kind_of(position, ply);
  if (window) node.window = {window_end(window->alpha), window_end(window->beta)};
}

void TraceRecorder::cut(std::span<const Move> skipped) {
  if (const auto index = open_.back().index) {
    charge_.add(skipped.size() * sizeof(std::string));
    trace_.nodes[*index].cut = move_names(skipped);
  }
}

void TraceRecorder::leave(const Rational& value) {
  const auto [index, window] = open_.back();
  open_.pop_back();
  if (!index) return;
  TraceNode& node = trace_.nodes[*index];
  node.value = averages_ ? to_string(value) : to_decimal(value);
  charge_.add(node.value.size());
  if (!window || node.kind == TraceNode::Kind::end || node.kind == TraceNode::Kind::horizon) return;
  if (value * textbook::point <= window->alpha) node.bound = TraceNode::Bound::upper;
  if (value * textbook::point >= window->beta) node.bound = TraceNode::Bound::lower;
}

}  // namespace plywise::detail
