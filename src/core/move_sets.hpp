// Sets of a position's moves, which are small whole numbers. Both kinds give them in rising order.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <vector>

namespace plywise {

/// For moves below 64.
class SmallMoveSet {
 public:
  constexpr SmallMoveSet() = default;
  constexpr explicit SmallMoveSet(std::uint64_t mask) : mask_(mask) {}
  static constexpr SmallMoveSet only(std::size_t move) {
    return SmallMoveSet(std::uint64_t{1} << move);
  }

  [[nodiscard]] constexpr std::uint64_t mask() const { return mask_; }
  [[nodiscard]] constexpr std::size_t size() const {
    return static_cast<std::size_t>(std::popcount(mask_));
  }
  [[nodiscard]] constexpr bool empty() const { return mask_ == 0; }
  [[nodiscard]] constexpr bool contains(std::size_t move) const {
    return (mask_ >> move & 1U) != 0;
  }
  /// How many of the moves are lower.
  [[nodiscard]] constexpr std::size_t rank(std::size_t move) const {
    return SmallMoveSet(mask_ & (only(move).mask_ - 1)).size();
  }
  [[nodiscard]] constexpr SmallMoveSet without(SmallMoveSet others) const {
    return SmallMoveSet(mask_ & ~others.mask_);
  }
  constexpr void push_back(std::size_t move) { mask_ |= only(move).mask_; }

  // It is its own iterator.
  [[nodiscard]] constexpr SmallMoveSet begin() const { return *this; }
  [[nodiscard]] static constexpr SmallMoveSet end() { return {}; }
  constexpr std::size_t operator*() const {
    return static_cast<std::size_t>(std::countr_zero(mask_));
  }
  constexpr void operator++() { mask_ &= mask_ - 1; }
  constexpr bool operator==(const SmallMoveSet&) const = default;

 private:
  std::uint64_t mask_ = 0;
};

class LargeMoveSet {
 public:
  static LargeMoveSet only(std::size_t move) {
    LargeMoveSet set;
    set.push_back(move);
    return set;
  }
  static LargeMoveSet below(std::size_t count) {
    LargeMoveSet set;
    set.moves_.resize(count);
    std::iota(set.moves_.begin(), set.moves_.end(), std::size_t{0});
    return set;
  }

  [[nodiscard]] std::size_t size() const { return moves_.size(); }
  [[nodiscard]] bool empty() const { return moves_.empty(); }
  [[nodiscard]] bool contains(std::size_t move) const {
    return std::binary_search(begin(), end(), move);
  }
  [[nodiscard]] std::size_t rank(std::size_t move) const {
    return static_cast<std::size_t>(std::lower_bound(begin(), end(), move) - begin());
  }
  [[nodiscard]] LargeMoveSet without(const LargeMoveSet& others) const {
    LargeMoveSet rest;
    std::set_difference(begin(), end(), others.begin(), others.end(),
                        std::back_inserter(rest.moves_));
    return rest;
  }
  /// It must be above all the others.
  void push_back(std::size_t move) { moves_.push_back(move); }

  [[nodiscard]] const std::size_t* begin() const { return moves_.data(); }
  [[nodiscard]] const std::size_t* end() const { return moves_.data() + moves_.size(); }

 private:
  std::vector<std::size_t> moves_;
};

template <class Moves>
std::vector<std::size_t> listed(const Moves& moves) {
  std::vector<std::size_t> list;
  list.reserve(moves.size());
  for (const std::size_t move : moves) list.push_back(move);
  return list;
}

}  // namespace plywise
