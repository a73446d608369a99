// The wins that a Gomoku search has proved.
#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "core/memory.hpp"
#include "games/gomoku/solver/zone.hpp"

namespace plywise::gomoku {

/// Where a step lies in its store.
using StepId = std::uint32_t;

/// For a step that has no answers, and whose zone nobody will ask for; and for the end of the game.
constexpr StepId bare_step = 0;
constexpr StepId no_step = 1;

constexpr Point pass_move = 0;

/// The attacker's reply to a move or a pass, and the step that follows.
struct Answer {
  Point move;
  Point reply;
  StepId step;
};

/// A *step* is a turn of the defender's that loses: its zone, and the answers. Steps are only ever
/// added, as words in one long list. Safe to share between threads.
class StepStore {
 public:
  StepStore(const Variant& variant, MemoryAccount& memory);
  StepStore(const StepStore&) = delete;
  StepStore& operator=(const StepStore&) = delete;
  ~StepStore();

  StepId add(const Zone& zone, std::span<const Answer> answers);

  [[nodiscard]] Zone zone(StepId step) const;
  [[nodiscard]] std::size_t answers(StepId step) const { return step > no_step ? word(step) : 0; }
  [[nodiscard]] Answer answer(StepId step, std::size_t index) const;

  /// The bare words, for a checkpoint. An empty store that is given them is the same store.
  [[nodiscard]] std::vector<std::span<const std::uint32_t>> words() const;
  void restore(std::span<const std::uint32_t> words);

 private:
  static constexpr std::size_t page_words = std::size_t{1} << 16U;
  static constexpr std::size_t most_pages = std::size_t{1} << 16U;

  /// Throws InputError past the end, where only a forged checkpoint leads.
  [[nodiscard]] std::uint32_t word(std::size_t place) const;
  void append(std::span<const std::uint32_t> words);

  std::size_t height_;
  MemoryAccount& memory_;
  std::mutex mutex_;
  std::vector<std::uint32_t*> pages_;  // never moved, so that readers need no lock
  std::atomic<std::size_t> size_ = 0;
};

}  // namespace plywise::gomoku
