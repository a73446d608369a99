// A user's rules, with what has been learned of their game. Every copy of a Game shares one.
#pragma once

#include <memory>
#include <mutex>
#include <random>

#include "core/move_sets.hpp"
#include "exact/game_graph.hpp"

namespace plywise::own {

template <class Rules>
class Rulebook;

template <class Rules>
struct Graph : exact::GameGraph<Rules>, std::enable_shared_from_this<Graph<Rules>> {
  Graph(const Rulebook<Rules>& owner, std::uint64_t number)
      : exact::GameGraph<Rules>(owner.rules), book(owner), generation(number) {}

  /// No node of any graph of this rulebook has the same.
  [[nodiscard]] std::uint64_t serial(exact::NodeId node) const { return generation << 32U | node; }

  const Rulebook<Rules>& book;
  std::uint64_t generation;
};

/// A node of a graph, as the searches play on it.
template <class Rules>
struct Position {
  using Move = std::size_t;

  [[nodiscard]] Side to_move() const { return graph->to_move(node); }
  [[nodiscard]] bool is_over() const { return graph->move_count(node) == 0; }
  [[nodiscard]] std::optional<Side> winner() const { return graph->winner(node); }
  [[nodiscard]] LargeMoveSet legal_moves() const {
    return LargeMoveSet::below(graph->move_count(node));
  }
  void play(Move move) { node = graph->child(node, move); }

  Graph<Rules>* graph;
  exact::NodeId node;
};

template <class Rules>
class Rulebook {
 public:
  Rulebook(Rules given, std::string game_name, std::array<std::string, 2> side_names)
      : rules(std::move(given)), name(std::move(game_name)), sides(std::move(side_names)) {}

  /// Sole use of the rules and the graph. On one thread they may nest.
  class Session {
   public:
    /// The graph is charged to `memory`, if there is one. If it would take half of that, a new one
    /// is begun.
    Session(Rulebook& book, const typename Rules::State& state, MemoryAccount* memory)
        : lock_(book.mutex_) {
      if (book.graph_->is_asking())
        throw InputError("the rules of " + book.name +
                         " cannot ask plywise about the game that is asking them");
      constexpr std::size_t trifle = std::size_t{1} << 18U;
      if (memory) book.most_bytes_ = std::max(memory->room_mb() << 19U, trifle);
      if (book.graph_->bytes() > book.most_bytes_)
        book.graph_ = std::make_shared<Graph<Rules>>(book, book.graph_->generation + 1);
      graph_ = book.graph_;
      position_ = {graph_.get(), graph_->node_of(state)};
      if (!memory) return;
      charge_.emplace(*memory).add(graph_->bytes());
      outer_charge_ = graph_->charge_to(&*charge_);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() {
      if (charge_) graph_->charge_to(outer_charge_);
    }

    [[nodiscard]] const Position<Rules>& position() const { return position_; }

   private:
    std::scoped_lock<std::recursive_mutex> lock_;
    exact::GuardOf<Rules> guard_;
    std::shared_ptr<Graph<Rules>> graph_;
    Position<Rules> position_{};
    std::optional<MemoryCharge> charge_;
    MemoryCharge* outer_charge_ = nullptr;
  };

  const Rules rules;
  const std::string name;
  const std::array<std::string, 2> sides;
  /// Tells it from another of the same name.
  const std::uint64_t identity = Random(std::nullopt).next();

 private:
  std::recursive_mutex mutex_;
  std::shared_ptr<Graph<Rules>> graph_ = std::make_shared<Graph<Rules>>(*this, 0);
  std::size_t most_bytes_ = Budget{}.memory_mb << 19U;
};

}  // namespace plywise::own
