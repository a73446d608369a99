// Alpha-beta with a null window, for one thread. A function that is given `beta` returns a lower
// bound on the score if that is at least beta, and otherwise an upper bound.
#pragma once

#include <utility>

#include "core/meter.hpp"
#include "exact/busy_nodes.hpp"
#include "games/connect4/solver/bound_table.hpp"
#include "games/connect4/solver/key.hpp"
#include "games/connect4/solver/move_order.hpp"
#include "platform/vectors.hpp"

namespace plywise::connect4 {

/// What the threads of one solver share.
template <class Bits>
struct Shared {
  Shared(const Layout<Bits>& board, MemoryAccount& memory)
      : layout(board), table(board.bits(), memory) {}

  Layout<Bits> layout;
  BoundTable<Bits> table;
  exact::BusyNodes busy;
};

/// On the standard board the layout is a constant, which lets the compiler use these instructions.
template <class Bits, bool IsStandard = false, Vectors Instructions = Vectors::portable>
class Search {
 public:
  Search(Shared<Bits>& shared, Worker& worker)
      : shared_(shared), table_(shared.table), user_(table_), worker_(worker) {
    for (std::size_t lane = 0; lane < static_cast<std::size_t>(layout().width); ++lane)
      columns_[lane] = layout().column(lane);
  }

  /// The node must have a move.
  int bound(const Node<Bits>& root, int beta) {
    const Bits hash = table_.hash_of(key_of(layout(), root.taken ^ root.mover, root.taken));
    const auto known = table_.find(hash).against(beta);
    return known ? *known : descend(root, hash, beta);
  }

 private:
  static constexpr std::size_t lanes = IsStandard ? 8 : longest_side;
  using Moves = Expansion<Bits, lanes>;

  /// Threads share out the moves of nodes with at least this many empty cells.
  static constexpr int least_shared = 22;

  /// A move waits as its rank, above its lane.
  static constexpr int lane_count = 32;
  static constexpr int put_off = -(1 << 30);

  [[nodiscard]] const Layout<Bits>& layout() const {
    if constexpr (IsStandard) return standard_layout;
    return shared_.layout;
  }

  // The recursion passes through one of these, and all that it calls is compiled into it.
  int descend(const Node<Bits>& node, Bits hash, int beta) {
    if constexpr (Instructions == Vectors::avx512) return with_avx512(node, hash, beta);
    if constexpr (Instructions == Vectors::avx2) return with_avx2(node, hash, beta);
    if constexpr (Instructions == Vectors::portable) return portably(node, hash, beta);
  }
  [[PLYWISE_AVX512, gnu::flatten, gnu::noinline]] int with_avx512(const Node<Bits>& node, Bits hash,
                                                                  int beta) {
    return search(node, hash, beta);
  }
  [[PLYWISE_AVX2, gnu::flatten, gnu::noinline]] int with_avx2(const Node<Bits>& node, Bits hash,
                                                              int beta) {
    return search(node, hash, beta);
  }
  [[gnu::flatten, gnu::noinline]] int portably(const Node<Bits>& node, Bits hash, int beta) {
    return search(node, hash, beta);
  }

  int search(const Node<Bits>& node, Bits hash, int beta) {
    worker_.visit();
    const std::uint64_t entered_at = nodes_++;
    Moves moves;
    if (const auto score = moves.settle(layout(), columns_, node, beta)) return *score;

    std::array<Bits, lanes> hashes;
    for (std::size_t lane = 0; lane < Moves::lanes_used(layout()); ++lane) {
      const Bits move = moves.move[lane];
      hashes[lane] = table_.hash_of(key_of(layout(), node.mover | move, node.taken | move));
    }
    // Memory is the slowest part of a node, so the forcing moves are tried while it is fetched.
    for (Bits left = node.moves; left != 0; left &= left - 1)
      table_.prefetch(hashes[layout().column_of(left)]);
    if (const auto score = by_forcing(node, moves, beta)) return *score;

    const exact::BusyNodes::Mark mark(shared_.busy, mark_of(hash), is_shared(node));
    const int score = search_moves(node, moves, hashes, beta);
    user_.store(hash, score >= beta ? ScoreBounds{.lower = score} : ScoreBounds{.upper = score},
                nodes_ - entered_at);
    return score;
  }

  /// A score of at least beta, if moves that leave one reply lead to a node that shows one at a
  /// glance. A loss at once is worse than any score that this gives, so the reply is no guess.
  std::optional<int> by_forcing(const Node<Bits>& root, const Moves& first, int beta) {
    if (is_at_most_one(root.moves)) return std::nullopt;
    std::size_t count = 0;
    const auto follow = [&](const Node<Bits>& node, const Moves& moves) {
      for (Bits left = moves.forcing(layout()); left != 0; left &= left - 1) {
        const std::size_t lane = layout().column_of(left);
        const Bits move = moves.move[lane];
        forced_[count] = node_of(layout(), node.mover | move,
                                 node.taken | move | moves.replies[lane], node.stones + 2);
        if (forced_[count].moves != 0) ++count;
      }
    };
    follow(root, first);
    for (int tries = 0; count > 0 && tries < most_forced; ++tries) {
      const Node<Bits> node = forced_[--count];
      Moves moves;
      const auto score = moves.settle(layout(), columns_, node, beta);
      if (score >= beta) return score;
      if (!score) follow(node, moves);
    }
    return std::nullopt;
  }

  int search_moves(const Node<Bits>& node, const Moves& moves,
                   const std::array<Bits, lanes>& hashes, int beta) {
    std::array<int, lanes> ranks{};
    if (!is_at_most_one(node.moves)) {
      const MoveRanker ranker(layout(), node, beta, history_);
      for (Bits left = node.moves; left != 0; left &= left - 1) {
        const std::size_t lane = layout().column_of(left);
        ranks[lane] = ranker.rank(lane, moves.move[lane], moves.threats[lane], moves.replies[lane]);
      }
    }

    // The enhanced transposition cut-off: any move may be known to end the search already.
    int best = -ScoreBounds::beyond;
    std::array<int, lanes> queue;
    std::size_t count = 0;
    for (Bits left = node.moves; left != 0; left &= left - 1) {
      const std::size_t lane = layout().column_of(left);
      const ScoreBounds known = table_.find(hashes[lane]);
      if (-known.upper >= beta) return -known.upper;
      const bool fails = -known.lower < beta;
      best = fails ? std::max(best, -known.lower) : best;
      queue[count] = ranks[lane] * lane_count + static_cast<int>(lane);
      count += fails ? 0 : 1;
    }

    for (Bits failures = 0; count > 0;) {
      int& next = *std::max_element(queue.data(), queue.data() + count);
      const auto lane = static_cast<std::size_t>(next & (lane_count - 1));
      if (failures != 0 && next >= put_off && is_shared(node) &&
          shared_.busy.contains(mark_of(hashes[lane]))) {
        next = put_off - lane_count + static_cast<int>(lane);
        continue;
      }
      next = queue[--count];
      // The moves before it, or another thread, may have settled it since.
      const auto known = failures == 0 ? std::nullopt : table_.find(hashes[lane]).against(1 - beta);
      const int score =
          -(known ? *known : descend(moves.child(node, lane), hashes[lane], 1 - beta));
      if (score >= beta) {
        history_.learn(node.stones, moves.move[lane], failures);
        return score;
      }
      failures |= moves.move[lane];
      best = std::max(best, score);
    }
    return best;
  }

  [[nodiscard]] bool is_shared(const Node<Bits>& node) const {
    return has_company_ && layout().cells() - node.stones >= least_shared;
  }
  static exact::Word mark_of(Bits hash) {
    return static_cast<exact::Word>(hash >> (8 * sizeof(Bits) - 48));
  }

  static constexpr int most_forced = 24;

  Shared<Bits>& shared_;
  BoundTable<Bits>& table_;
  typename BoundTable<Bits>::User user_;
  Worker& worker_;
  bool has_company_ = worker_.threads() > 1;
  std::uint64_t nodes_ = 0;
  alignas(64) std::array<Bits, lanes> columns_{};
  CutoffHistory<Bits> history_;
  std::array<Node<Bits>, (most_forced + 1) * lanes> forced_;  // waiting for by_forcing()
};

}  // namespace plywise::connect4
