#pragma once

#include "core/meter.hpp"

namespace plywise {

/// The memory and the meter of a call that keeps nothing afterwards.
struct Call {
  explicit Call(const Budget& budget) : memory(budget.memory_mb), meter(budget, memory) {}

  MemoryAccount memory;
  Meter meter;
};

}  // namespace plywise
