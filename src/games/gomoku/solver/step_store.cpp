#include "games/gomoku/solver/step_store.hpp"

#include <algorithm>

#include "plywise/budget.hpp"

namespace plywise::gomoku {

// A step:  | number of answers | the rows of each ring | for each answer: move and reply, step |

StepStore::StepStore(const Variant& variant, MemoryAccount& memory)
    : height_(static_cast<std::size_t>(variant.height)), memory_(memory), pages_(most_pages) {}

StepStore::~StepStore() {
  for (std::uint32_t* page : pages_) {
    if (page != nullptr) memory_.deallocate(page, page_words * sizeof *page);
  }
}

StepId StepStore::add(const Zone& zone, std::span<const Answer> answers) {
  FixedList<std::uint32_t, 2 * grid_points> record;
  record.push_back(static_cast<std::uint32_t>(answers.size()));
  for (const Rows& ring : zone.rings) {
    for (std::size_t row = margin; row < margin + height_; ++row) record.push_back(ring[row]);
  }
  for (const Answer& answer : answers) {
    record.push_back(static_cast<std::uint32_t>(answer.move << 16U | answer.reply));
    record.push_back(answer.step);
  }
  const std::scoped_lock lock(mutex_);
  if (size_ == 0) append(std::array<std::uint32_t, no_step + 1>{});
  const auto step = static_cast<StepId>(size_);
  append({record.begin(), record.size()});
  return step;
}

void StepStore::restore(std::span<const std::uint32_t> words) {
  const std::scoped_lock lock(mutex_);
  append(words);
}

void StepStore::append(std::span<const std::uint32_t> words) {
  std::size_t size = size_;
  if (size + words.size() > most_pages * page_words) {
    throw BudgetExceeded(Limit::memory, "a Gomoku proof cannot keep more than 16 GiB of wins");
  }
  for (const std::uint32_t item : words) {
    std::uint32_t*& page = pages_[size / page_words];
    if (page == nullptr)
      page = static_cast<std::uint32_t*>(memory_.allocate(page_words * sizeof item));
    page[size % page_words] = item;
    ++size;
  }
  size_ = size;
}

std::uint32_t StepStore::word(std::size_t place) const {
  if (place >= size_) throw InputError("the checkpoint names a win that it does not hold");
  return pages_[place / page_words][place % page_words];
}

Zone StepStore::zone(StepId step) const {
  Zone zone;
  std::size_t place = step;
  if (step <= no_step) return zone;
  for (Rows& ring : zone.rings) {
    for (std::size_t row = margin; row < margin + height_; ++row) ring[row] = word(++place);
  }
  return zone;
}

Answer StepStore::answer(StepId step, std::size_t index) const {
  const std::size_t place = step + 1 + 3 * height_ + 2 * index;
  const std::uint32_t points = word(place);
  return {static_cast<Point>((points >> 16U) % grid_points),
          static_cast<Point>(points % grid_points), word(place + 1)};
}

std::vector<std::span<const std::uint32_t>> StepStore::words() const {
  std::vector<std::span<const std::uint32_t>> all;
  const std::size_t size = size_;
  for (std::size_t start = 0; start < size; start += page_words) {
    all.emplace_back(pages_[start / page_words], std::min(page_words, size - start));
  }
  return all;
}

}  // namespace plywise::gomoku
