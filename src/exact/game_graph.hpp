// The states of a game that is known only by its rules, as far as they have been met. Nothing is
// asked of the rules until it is needed, and nothing twice.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/meter.hpp"
#include "core/random.hpp"
#include "exact/rules_access.hpp"
#include "plywise/conformance.hpp"

namespace plywise::exact {

using NodeId = std::uint32_t;

/// What is known of a node's value for the first side: 0 for a draw, and otherwise `win` less the
/// plies to the end, with the winner's sign.
struct Bounds {
  static constexpr int win = 1 << 30;

  int lower = -win;
  int upper = win;
};

/// How often moves that look alike have ended a search (the history heuristic).
class MoveHistory {
 public:
  static constexpr std::size_t kinds = 2048;

  std::uint64_t& of(Side side, std::size_t kind) {
    return counts_[2 * kind + static_cast<std::size_t>(side)];
  }

 private:
  std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(2 * kinds);
};

/// For one thread at a time. A reference into it lasts until it next grows.
template <class Rules>
class GameGraph {
 public:
  using Access = RulesAccess<Rules>;
  using State = typename Rules::State;
  using Move = typename Rules::Move;

  static constexpr NodeId unknown = UINT32_MAX;
  static constexpr int evaluation_scale = 999;

  /// What the searches write on a node.
  struct Marks {
    Bounds bounds{};
    /// The plies of the longest game from here.
    NodeId height = unknown;
    std::uint8_t searches = 0;
    bool is_on_path = false;
  };

  explicit GameGraph(const Rules& rules) : rules_(rules) {}
  GameGraph(const GameGraph&) = delete;
  GameGraph& operator=(const GameGraph&) = delete;
  ~GameGraph() {
    [[maybe_unused]] const GuardOf<Rules> guard;
    nodes_.clear();
    edges_.clear();
  }

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool is_asking() const { return is_asking_; }
  /// Its growth is charged to this from now on, if it is not null. Returns the one before.
  MemoryCharge* charge_to(MemoryCharge* charge) { return std::exchange(charge_, charge); }

  NodeId node_of(State state) {
    const auto hash =
        static_cast<std::uint32_t>(mixed(asking([&] { return Access::hash(rules_, state); })));
    std::size_t place = hash & (slots_.size() - 1);
    for (; slots_[place].node != unknown; place = (place + 1) & (slots_.size() - 1)) {
      const auto is_it = [&] {
        return Access::are_equal(rules_, nodes_[slots_[place].node].state, state);
      };
      if (slots_[place].hash == hash && asking(is_it)) return slots_[place].node;
    }
    if (size() % 1024 == 0)
      state_bytes_ = asking([&] { return Access::heap_bytes(rules_, state); });
    grow(2 * sizeof(Node) + 4 * sizeof(Slot) + state_bytes_, size());
    nodes_.push_back({std::move(state)});
    slots_[place] = {hash, static_cast<NodeId>(size() - 1)};
    if (2 * size() > slots_.size()) rehash();
    return static_cast<NodeId>(size() - 1);
  }

  [[nodiscard]] const State& state(NodeId node) const { return nodes_[node].state; }
  Marks& marks(NodeId node) { return nodes_[node].marks; }
  MoveHistory& history() { return history_; }

  Side to_move(NodeId node) {
    auto& mover = nodes_[node].mover;
    if (!mover) mover = asking([&] { return rules_.to_move(state(node)); });
    return *mover;
  }

  std::size_t move_count(NodeId node) {
    if (nodes_[node].first_edge == unknown) list_moves(node);
    return nodes_[node].move_count;
  }

  std::optional<Side> winner(NodeId node) {
    if (move_count(node) > 0 || marks(node).bounds.lower == 0) return std::nullopt;
    return marks(node).bounds.lower > 0 ? Side::first : Side::second;
  }

  // Moves are counted from 0, and move_count() must have been called.
  [[nodiscard]] const Move& move(NodeId node, std::size_t index) const {
    return edge(node, index).move;
  }
  [[nodiscard]] std::size_t kind_of_move(NodeId node, std::size_t index) const {
    return edge(node, index).kind;
  }
  /// `unknown` if the move has yet to be played.
  [[nodiscard]] NodeId known_child(NodeId node, std::size_t index) const {
    return edge(node, index).child;
  }

  NodeId child(NodeId node, std::size_t index) {
    if (const NodeId known = known_child(node, index); known != unknown) return known;
    const NodeId next =
        node_of(asking([&]() -> State { return rules_.play(state(node), move(node, index)); }));
    return edges_[nodes_[node].first_edge + index].child = next;
  }

  std::string name_of(NodeId node, std::size_t index) {
    return asking([&] { return Access::move_name(rules_, move(node, index)); });
  }
  std::string describe(NodeId node) {
    return asking([&] { return Access::describe(rules_, state(node)); });
  }

  /// For the side to move, and within `evaluation_scale`.
  int evaluation(NodeId node) {
    auto& known = nodes_[node].evaluation;
    if (known) return *known;
    const double lead = asking([&] { return Access::evaluate(rules_, state(node)); });
    if (!(std::abs(lead) <= 1))
      throw BrokenRule("evaluate gives a number from -1 to 1",
                       "it gave " + printed(lead) + " for " + describe(node));
    return known.emplace(static_cast<std::int16_t>(std::lround(lead * evaluation_scale)));
  }

 private:
  struct Node {
    State state;
    Marks marks{};
    std::uint32_t first_edge = unknown;
    std::uint32_t move_count = 0;
    std::optional<std::int16_t> evaluation{};
    std::optional<Side> mover{};
  };
  struct Edge {
    Move move;
    NodeId child;
    std::uint16_t kind;
  };
  struct Slot {
    std::uint32_t hash = 0;
    NodeId node = unknown;
  };

  [[nodiscard]] const Edge& edge(NodeId node, std::size_t index) const {
    return edges_[nodes_[node].first_edge + index];
  }

  template <class Question>
  auto asking(const Question& question) {
    struct Flag {
      bool& is_set;
      ~Flag() { is_set = false; }
    };
    const Flag flag{is_asking_ = true};
    return question();
  }

  void grow(std::size_t bytes, std::size_t count) {
    if (count >= Bounds::win / 2)
      throw BudgetExceeded(Limit::memory, "the game has too many states to hold");
    if (charge_) charge_->add(bytes);
    bytes_ += bytes;
  }

  /// Whatever the rules throw, the node is left as it was.
  void list_moves(NodeId node) {
    const std::size_t first = edges_.size();
    const auto winner = asking([&]() -> std::optional<Side> {
      for (auto&& each : rules_.moves(state(node))) {
        Move listed(std::forward<decltype(each)>(each));
        const std::size_t kind =
            mixed(Access::move_hash(rules_, listed, edges_.size() - first)) % MoveHistory::kinds;
        edges_.push_back({std::move(listed), unknown, static_cast<std::uint16_t>(kind)});
      }
      grow((edges_.size() - first) * (2 * sizeof(Edge) + state_bytes_ / 8), edges_.size());
      if (edges_.size() > first) return std::nullopt;
      return rules_.winner(state(node));
    });
    Node& listed = nodes_[node];
    listed.first_edge = static_cast<std::uint32_t>(first);
    listed.move_count = static_cast<std::uint32_t>(edges_.size() - first);
    const int if_won = winner == Side::first ? Bounds::win : -Bounds::win;
    const int value = winner ? if_won : 0;
    listed.marks.bounds =
        listed.move_count == 0 ? Bounds{value, value} : Bounds{1 - Bounds::win, Bounds::win - 1};
  }

  void rehash() {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.node == unknown) continue;
      std::size_t place = slot.hash & (slots_.size() - 1);
      while (slots_[place].node != unknown) place = (place + 1) & (slots_.size() - 1);
      slots_[place] = slot;
    }
  }

  const Rules& rules_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  MoveHistory history_;
  std::size_t bytes_ = 0;
  std::size_t state_bytes_ = 0;  // of the last state that was measured
  MemoryCharge* charge_ = nullptr;
  bool is_asking_ = false;
};

}  // namespace plywise::exact
