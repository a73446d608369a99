#include "players/trace_recorder.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace plywise::detail {
namespace {

std::optional<std::string> window_end(int score) {
  if (std::abs(score) == textbook::infinity) return std::nullopt;
  return to_decimal(fraction(score, textbook::point));
}

}  // namespace

void TraceRecorder::charge(std::size_t bytes) {
  try {
    charge_.add(bytes);
  } catch (const BudgetExceeded& error) {
    throw BudgetExceeded(Limit::memory,
                         fmt::format("{} after {} nodes of the trace; --trace-depth keeps fewer",
                                     error.what(), trace_.nodes.size()));
  }
}

bool TraceRecorder::enter(int ply, std::optional<textbook::Window> window) {
  if (last_ply_ && ply > *last_ply_) {
    open_.push_back({});
    return false;
  }
  charge(2 * sizeof(TraceNode));  // While the list grows it exists twice.
  open_.push_back({trace_.nodes.size(), window});
  TraceNode& node = trace_.nodes.emplace_back();
  node.ply = ply;
  if (window) node.window = {window_end(window->alpha), window_end(window->beta)};
  return true;
}

void TraceRecorder::describe(std::string move, std::string position, TraceNode::Kind kind) {
  charge(2 * position.size());
  TraceNode& node = trace_.nodes.back();
  node.move = std::move(move);
  node.position = std::move(position);
  node.kind = kind;
}

void TraceRecorder::cut(std::vector<std::string> skipped) {
  charge(skipped.size() * sizeof(std::string));
  trace_.nodes[open_.back().index.value()].cut = std::move(skipped);
}

void TraceRecorder::leave(const Rational& value) {
  const auto [index, window] = open_.back();
  open_.pop_back();
  if (!index) return;
  TraceNode& node = trace_.nodes[*index];
  node.value = averages_ ? to_string(value) : to_decimal(value);
  charge(node.value.size());
  if (!window || node.kind == TraceNode::Kind::end || node.kind == TraceNode::Kind::horizon) return;
  if (value * textbook::point <= window->alpha) node.bound = TraceNode::Bound::upper;
  if (value * textbook::point >= window->beta) node.bound = TraceNode::Bound::lower;
}

}  // namespace plywise::detail
