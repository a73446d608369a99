// Depth-first proof-number search (df-pn, by Nagai), focused on a few moves at a time.
#pragma once

#include <algorithm>
#include <concepts>
#include <optional>

#include "core/meter.hpp"
#include "exact/busy_nodes.hpp"
#include "exact/proof_table.hpp"

namespace plywise::exact {

/// One visit to a position of a game without cycles, in which just one side gets what it wants.
///
/// A node that is not settled at a glance hands out its children, the likeliest first. Each has a
/// `key` and a `guess` at its costs. refute() is told of those that fail the mover, and may learn
/// from the reason that others need not be tried. The mover fails when none is left.
///
/// width() children are in play at once, and never more than `widest`. One is searched until it
/// costs `patience` times as much as its nearest rival, so that the search does not spend its time
/// going back and forth (Pawlewicz and Lew).
template <class Node>
concept ProofVisit = requires(Node node, const typename Node::Child& child, const Finding& found) {
  Node(node, child);
  { node.glance(true) } -> std::same_as<std::optional<Finding>>;
  { node.next() } -> std::same_as<std::optional<typename Node::Child>>;
  { node.width(found.work) } -> std::same_as<std::size_t>;
  { node.children_to_come() } -> std::same_as<float>;
  node.refute(child, found);
  { node.needs(child) } -> std::same_as<bool>;
  { node.succeed(child, found) } -> std::same_as<Finding>;
  { node.fail() } -> std::same_as<Finding>;
};

/// One thread's search. Threads share the table, and steer away from each other's nodes.
template <ProofVisit Node>
class ProofSearch {
 public:
  ProofSearch(ProofTable& table, BusyNodes& busy, Worker& worker)
      : table_(table), busy_(busy), worker_(worker) {}

  /// Searches until the node is settled, or for about this many nodes.
  Finding run(Node& node, const ProofKey& key, std::uint64_t most_nodes = UINT64_MAX / 2) {
    const Word hash = key.hash();
    const Finding known = table_.find(key, hash).value_or(Finding{{1, 1}, 0, 0, 0});
    if (known.is_settled()) return known;
    stop_at_ = nodes_ + most_nodes;
    return visit(node, key, hash, known.work, {impossible, impossible});
  }

 private:
  using Child = typename Node::Child;

  static constexpr float crowding = 3;
  static constexpr float most_cost = 1e30F;
  static constexpr std::uint32_t least_work_to_share = 8;

  struct Candidate {
    Child child;
    Word hash;
    Finding found;
  };

  /// The unsettled children that are in play.
  struct Focus {
    std::array<Candidate, Node::widest> items;
    std::size_t size = 0;

    std::span<Candidate> all() { return std::span(items).first(size); }
  };

  Finding visit(Node& node, const ProofKey& key, Word hash, std::uint32_t work, Costs limit) {
    worker_.visit();
    const std::uint64_t start = nodes_++;
    const BusyNodes::Mark mark(busy_, hash, work >= least_work_to_share);
    const std::optional<Finding> plain = node.glance(work == 0);
    Finding found = plain ? *plain : explore(node, work, limit);
    found.work = capped(work + nodes_ - start);
    table_.store(key, hash, found);
    return found;
  }

  Finding explore(Node& node, std::uint32_t work, Costs limit) {
    const std::uint64_t start = nodes_;
    Focus focus;
    while (true) {
      const std::size_t width = node.width(capped(work + nodes_ - start));
      if (const auto settled = update(node, focus, width)) return *settled;
      // The children still to come are taken to cost as much as these.
      const float scale = 1 + node.children_to_come() / static_cast<float>(focus.size);
      const Costs costs = costs_of(focus, scale);
      if (costs.success >= limit.success || costs.failure >= limit.failure || nodes_ >= stop_at_) {
        return {costs, 0, 0, 0};
      }
      const auto [best, rival] = cheapest(focus);
      const Costs own = best->found.costs;
      // Each limit is above the child's own cost, whatever the rounding, so that work gets done.
      const Costs child_limit{
          std::max((limit.failure - costs.failure) / scale + own.success, own.success * 1.01F),
          std::min(std::max(limit.success, own.failure * 1.01F),
                   std::max(rival, own.failure) * Node::patience)};
      Node below(node, best->child);
      best->found = visit(below, best->child.key, best->hash, best->found.work, child_limit);
    }
  }

  /// Drops the children that are settled or no longer needed, and brings in the next.
  std::optional<Finding> update(Node& node, Focus& focus, std::size_t width) {
    for (std::size_t index = 0; index < focus.size || focus.size < width;) {
      if (index == focus.size) {
        const std::optional<Child> child = node.next();
        if (!child) break;
        focus.items[focus.size++] = {*child, child->key.hash(), {child->guess, 0, 0, 0}};
      }
      Candidate& item = focus.items[index];
      if (!item.found.is_settled()) {
        item.found = table_.find(item.child.key, item.hash).value_or(item.found);
      }
      if (item.found.fails()) return node.succeed(item.child, item.found);
      if (!item.found.succeeds()) {
        ++index;
        continue;
      }
      node.refute(item.child, item.found);
      std::size_t kept = 0;
      for (std::size_t place = 0, seen = index; place < focus.size; ++place) {
        if (place != seen && node.needs(focus.items[place].child)) {
          focus.items[kept++] = focus.items[place];
        } else if (place < seen) {
          --index;
        }
      }
      focus.size = kept;
    }
    if (focus.size == 0) return node.fail();
    return std::nullopt;
  }

  static Costs costs_of(Focus& focus, float scale) {
    Costs costs{most_cost, 0};
    for (const Candidate& item : focus.all()) {
      costs.success = std::min(costs.success, item.found.costs.failure);
      costs.failure += item.found.costs.success;
    }
    costs.failure = std::min(costs.failure * scale, most_cost);
    return costs;
  }

  /// The likeliest success, and the cost of the next.
  std::pair<Candidate*, float> cheapest(Focus& focus) {
    Candidate* best = focus.items.data();
    float least = impossible;
    float rival = impossible;
    for (Candidate& item : focus.all()) {
      const bool crowded = item.found.work >= least_work_to_share && busy_.contains(item.hash);
      const float cost = item.found.costs.failure * (crowded ? crowding : 1);
      if (cost < least) best = &item;
      rival = std::min(rival, std::max(least, cost));
      least = std::min(least, cost);
    }
    return {best, rival};
  }

  static std::uint32_t capped(std::uint64_t work) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(work, UINT32_MAX));
  }

  ProofTable& table_;
  BusyNodes& busy_;
  Worker& worker_;
  std::uint64_t nodes_ = 0;
  std::uint64_t stop_at_ = 0;
};

}  // namespace plywise::exact
