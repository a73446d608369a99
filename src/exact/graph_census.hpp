// The lengths and the numbers of the games in a game's graph.
#pragma once

#include <unordered_map>

#include "exact/game_graph.hpp"
#include "exact/numbers.hpp"

namespace plywise::exact {

/// Marks the height of every node that follows from `root`. Returns one that can come again, if
/// there is any; the heights are then unfinished.
template <class Graph>
std::optional<NodeId> measure_heights(Graph& graph, NodeId root, Worker& worker) {
  struct Frame {
    NodeId node;
    NodeId height = 0;
    std::size_t next_move = 0;
  };
  std::pmr::vector<Frame> path({{root}}, &worker.memory());
  std::pmr::vector<bool> is_on_path(&worker.memory());
  while (graph.marks(root).height == Graph::unknown) {
    Frame& frame = path.back();
    if (frame.next_move == graph.move_count(frame.node)) {
      graph.marks(frame.node).height = frame.height;
      path.pop_back();
      continue;
    }
    const NodeId child = graph.child(frame.node, frame.next_move);
    if (const NodeId height = graph.marks(child).height; height != Graph::unknown) {
      frame.height = std::max(frame.height, height + 1);
      ++frame.next_move;
      continue;
    }
    worker.visit();
    is_on_path.resize(graph.size());
    is_on_path[frame.node] = true;  // A node that has left the path has a height.
    if (is_on_path[child]) return child;
    path.push_back({child});
  }
  return std::nullopt;
}

/// The nodes that some number of plies can reach, each with the number of ways.
template <class Graph>
class PlyLayer {
 public:
  PlyLayer(Graph& graph, NodeId root, Worker& worker)
      : graph_(graph), worker_(worker), ways_({{root, 1}}, 1, &worker.memory()) {}

  [[nodiscard]] const auto& ways() const { return ways_; }

  void advance() {
    decltype(ways_) next(&worker_.memory());
    MemoryCharge digits(worker_.memory());
    for (const auto& [node, ways] : ways_) {
      worker_.visit();
      digits.add(2 * heap_bytes(ways));
      for (std::size_t move = 0; move < graph_.move_count(node); ++move)
        next[graph_.child(node, move)] += ways;
    }
    ways_ = std::move(next);
  }

 private:
  Graph& graph_;
  Worker& worker_;
  std::pmr::unordered_map<NodeId, Integer> ways_;
};

}  // namespace plywise::exact
