#pragma once

#include <array>
#include <atomic>

#include "exact/memo.hpp"

namespace plywise::exact {

/// The nodes that threads are inside now. A thread puts off a move that another has taken and comes
/// back to it last (the ABDADA scheme). It is only advice: a collision costs time, never truth.
class BusyNodes {
 public:
  /// Marks a node while it is in scope.
  class Mark {
   public:
    /// A mark that is not `wanted` does nothing: small subtrees are cheaper to repeat than to
    /// share.
    Mark(BusyNodes& nodes, Word hash, bool wanted) : slot_(wanted ? &nodes.slot(hash) : nullptr) {
      if (slot_ != nullptr) slot_->store(hash, std::memory_order_relaxed);
    }
    Mark(const Mark&) = delete;
    Mark& operator=(const Mark&) = delete;
    ~Mark() {
      if (slot_ != nullptr) slot_->store(0, std::memory_order_relaxed);
    }

   private:
    std::atomic<Word>* slot_;
  };

  bool contains(Word hash) { return slot(hash).load(std::memory_order_relaxed) == hash; }

 private:
  std::atomic<Word>& slot(Word hash) { return slots_[(hash >> 16U) % slots_.size()]; }

  std::array<std::atomic<Word>, 1024> slots_{};
};

}  // namespace plywise::exact
