#pragma once

#include <array>
#include <cassert>
#include <cstddef>

namespace plywise {

/// A list on the stack, for the moves and lines of one node. Unused places are left uninitialised.
template <class T, std::size_t Capacity>
class FixedList {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): `= default` would let `{}` zero every place.
  FixedList() {}

  void push_back(const T& item) { grow() = item; }

  /// Appends without a branch to mispredict. Needs one spare place.
  void push_back_if(bool wanted, const T& item) {
    assert(size_ < Capacity);
    items_[size_] = item;
    size_ += wanted ? 1 : 0;
  }

  /// Appends a place for the caller to fill.
  T& grow() {
    assert(size_ < Capacity);
    return items_[size_++];
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return items_.data() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return items_.data() + size_; }

 private:
  std::size_t size_ = 0;
  std::array<T, Capacity> items_;
};

}  // namespace plywise
