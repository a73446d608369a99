// Alpha-beta on a game's graph, which keeps the bounds that it finds. It has its own stack, so a
// game may be of any length. If it comes round to a position on its path, it solves the game
// backward.
#pragma once

#include "exact/retrograde.hpp"
#include "exact/verdict.hpp"

namespace plywise::exact {

/// Values are as in Bounds, but for the side that is named.
template <class Graph>
class GraphSolver {
 public:
  GraphSolver(Graph& graph, Worker& worker)
      : graph_(graph), worker_(worker), path_(&worker.memory()), moves_(&worker.memory()) {}
  GraphSolver(const GraphSolver&) = delete;
  GraphSolver& operator=(const GraphSolver&) = delete;
  ~GraphSolver() { leave_path(); }

  /// The value of a node as its parent sees it, one ply further from the end; and the reverse.
  static int further(int value) { return value - sign_of(value); }
  static int nearer(int value) { return value + sign_of(value); }

  static Verdict verdict_of(int value) {
    if (value == 0) return {};
    return {value > 0 ? Result::win : Result::loss, Bounds::win - std::abs(value)};
  }

  bool is_at_least(NodeId node, Side side, int value) {
    graph_.move_count(node);
    const Bounds known = bounds(node, side);
    if (known.lower < value && known.upper >= value) search(node, side, {value - 1, value});
    return bounds(node, side).lower >= value;
  }

  Result result(NodeId node, Side side) {
    if (is_at_least(node, side, 1)) return Result::win;
    return is_at_least(node, side, 0) ? Result::draw : Result::loss;
  }

  /// After the result, it asks whether the winner could be faster until it cannot (MTD).
  int value(NodeId node, Side side) {
    const bool wins = result(node, side) == Result::win;
    for (Bounds known = bounds(node, side); known.lower < known.upper; known = bounds(node, side))
      is_at_least(node, side, wins ? known.lower + 1 : known.upper);
    return bounds(node, side).lower;
  }

 private:
  /// Paths of different lengths ask different questions of a node. After this many it is valued in
  /// full, so that the time stays in proportion to the graph.
  static constexpr int most_searches = 12;

  struct Frame {
    NodeId node;
    Side mover;
    Bounds window;  // alpha and beta
    int best;
    std::size_t first_move;  // places in `moves_`
    std::size_t next_move;
    std::uint64_t entered_at;
  };

  struct RankedMove {
    std::uint64_t rank;
    std::size_t index;
  };

  static int sign_of(int value) { return std::clamp(value, -1, 1); }
  static Bounds flipped(Bounds bounds, bool flips) {
    return flips ? Bounds{-bounds.upper, -bounds.lower} : bounds;
  }

  Bounds bounds(NodeId node, Side side) {
    return flipped(graph_.marks(node).bounds, side == Side::second);
  }

  /// What a move to `child` is worth, if its bounds settle that as far as the window asks.
  std::optional<int> settled(NodeId child, Side mover, Bounds window) {
    const Bounds known = bounds(child, mover);
    if (further(known.upper) <= window.lower) return further(known.upper);
    if (further(known.lower) >= window.upper || known.lower == known.upper)
      return further(known.lower);
    return std::nullopt;
  }

  void search(NodeId root, Side side, Bounds root_window) {
    enter(root, side, root_window);
    while (!path_.empty()) {
      Frame& frame = path_.back();
      if (frame.next_move == moves_.size() || frame.best >= frame.window.upper) {
        leave();
        continue;
      }
      const Bounds window{std::max(frame.window.lower, frame.best), frame.window.upper};
      const NodeId child = graph_.child(frame.node, moves_[frame.next_move].index);
      graph_.move_count(child);
      if (const auto value = settled(child, frame.mover, window)) {
        frame.best = std::max(frame.best, *value);
        ++frame.next_move;
      } else if (graph_.marks(child).is_on_path) {
        leave_path();
        solve_backward(graph_, root, worker_);
      } else {
        enter(child, frame.mover, {nearer(window.lower), nearer(window.upper)});
      }
    }
  }

  void enter(NodeId node, Side side, Bounds asked) {
    worker_.visit();
    const Side mover = graph_.to_move(node);
    Bounds window = bounds(node, mover);
    if (auto& searches = graph_.marks(node).searches; searches < most_searches) {
      ++searches;
      asked = flipped(asked, side != mover);
      window = {std::max(window.lower, asked.lower), std::min(window.upper, asked.upper)};
    }
    const std::size_t first = moves_.size();
    for (std::size_t index = 0; index < graph_.move_count(node); ++index) {
      const NodeId child = graph_.known_child(node, index);
      // A move that is known to end the search costs nothing, so it comes first.
      const bool cuts =
          child != Graph::unknown && further(bounds(child, mover).lower) >= window.upper;
      moves_.push_back(
          {cuts ? UINT64_MAX : graph_.history().of(mover, graph_.kind_of_move(node, index)),
           index});
    }
    std::sort(moves_.data() + first, moves_.data() + moves_.size(), [](RankedMove a, RankedMove b) {
      return a.rank != b.rank ? a.rank > b.rank : a.index < b.index;
    });
    path_.push_back({node, mover, window, -Bounds::win, first, first, entered_++});
    graph_.marks(node).is_on_path = true;
  }

  void leave() {
    const Frame& frame = path_.back();
    Bounds known = bounds(frame.node, frame.mover);
    if (frame.best > frame.window.lower) known.lower = frame.best;
    if (frame.best < frame.window.upper) known.upper = frame.best;
    if (frame.best >= frame.window.upper) {
      const std::size_t kind = graph_.kind_of_move(frame.node, moves_[frame.next_move - 1].index);
      graph_.history().of(frame.mover, kind) += entered_ - frame.entered_at;
    }
    graph_.marks(frame.node).bounds = flipped(known, frame.mover == Side::second);
    graph_.marks(frame.node).is_on_path = false;
    moves_.resize(frame.first_move);
    path_.pop_back();
  }

  void leave_path() {
    for (const Frame& frame : path_) graph_.marks(frame.node).is_on_path = false;
    path_.clear();
    moves_.clear();
  }

  Graph& graph_;
  Worker& worker_;
  std::pmr::vector<Frame> path_;
  std::pmr::vector<RankedMove> moves_;  // of every node on the path
  std::uint64_t entered_ = 0;
};

}  // namespace plywise::exact
