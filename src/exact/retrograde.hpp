// Retrograde analysis: every value of a graph, worked back from the ends. It is right where
// positions repeat, with play that goes on for ever as a draw.
#pragma once

#include "exact/game_graph.hpp"

namespace plywise::exact {

template <class Graph>
void solve_backward(Graph& graph, NodeId root, Worker& worker) {
  struct Arrival {
    NodeId from;
    std::uint32_t next;
  };
  constexpr std::uint32_t none = UINT32_MAX;
  MemoryAccount& memory = worker.memory();
  std::pmr::vector<NodeId> met({root}, &memory);
  std::pmr::vector<Arrival> arrivals(&memory);
  std::pmr::vector<std::uint32_t> first_arrival(graph.size(), none, &memory);
  for (std::size_t index = 0; index < met.size(); ++index) {
    worker.visit();
    const NodeId node = met[index];
    for (std::size_t move = 0; move < graph.move_count(node); ++move) {
      const NodeId child = graph.child(node, move);
      first_arrival.resize(graph.size(), none);
      if (first_arrival[child] == none && child != root) met.push_back(child);
      arrivals.push_back({node, first_arrival[child]});
      first_arrival[child] = static_cast<std::uint32_t>(arrivals.size() - 1);
    }
  }

  std::pmr::vector<int> values(graph.size(), 0, &memory);
  std::pmr::vector<std::uint32_t> losing_moves(graph.size(), 0, &memory);
  std::pmr::vector<NodeId> decided(&memory);  // the nearest to the end first
  for (const NodeId node : met) {
    if (!graph.winner(node)) continue;
    values[node] = graph.marks(node).bounds.lower;
    decided.push_back(node);
  }
  for (std::size_t index = 0; index < decided.size(); ++index) {
    worker.visit();
    const int value = values[decided[index]];
    for (auto arrival = first_arrival[decided[index]]; arrival != none;
         arrival = arrivals[arrival].next) {
      const NodeId node = arrivals[arrival].from;
      if (values[node] != 0) continue;
      const bool wins = (value > 0) == (graph.to_move(node) == Side::first);
      if (!wins && ++losing_moves[node] < graph.move_count(node)) continue;
      values[node] = value > 0 ? value - 1 : value + 1;
      decided.push_back(node);
    }
  }
  for (const NodeId node : met) graph.marks(node).bounds = {values[node], values[node]};
}

}  // namespace plywise::exact
