// The yardstick for `plywise expect`: a plain memoised recursion on one thread, with an array of
// 3^n scaled integers. It prints X's best expected reward from the empty board against a random O.
//
//   plain_expectation WIDTH HEIGHT K WIN DRAW LOSS
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

namespace {

using Value = std::int32_t;
using Mask = std::uint32_t;

constexpr Value unknown = std::numeric_limits<Value>::min();
constexpr int most_cells = 16;
constexpr int largest_reward = 200;  // times 16!!, the largest scale, this still fits a Value

class Recursion {
 public:
  Recursion(int width, int height, int length, std::array<int, 3> rewards)
      : cells_(static_cast<std::size_t>(width * height)), rewards_(rewards), lines_(cells_) {
    for (int start = 0; start < width * height; ++start) {
      for (const auto& [step_x, step_y] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
        const int end_x = start % width + (length - 1) * step_x;
        if (end_x < 0 || end_x >= width || start / width + (length - 1) * step_y >= height)
          continue;
        Mask line = 0;
        for (int step = 0; step < length; ++step) {
          line |= Mask{1} << (start + step * (step_y * width + step_x));
        }
        add_line(line);
      }
    }
    for (std::size_t cell = 1; cell <= cells_; ++cell) powers_[cell] = powers_[cell - 1] * 3;
    for (std::size_t stones = cells_; stones-- > 0;) {
      const auto choices = static_cast<Value>(stones % 2 == 1 ? cells_ - stones : 1);
      scales_[stones] = (stones + 1 == cells_ ? 1 : scales_[stones + 1]) * choices;
    }
    scales_[cells_] = 1;
    memo_.assign(powers_[cells_], unknown);
  }

  [[nodiscard]] Value scale() const { return scales_[0]; }

  /// The value of an unfinished position times the scale for its number of stones.
  Value value(Mask mover, Mask enemy, std::size_t index, std::size_t stones) {
    if (memo_[index] != unknown) return memo_[index];
    const bool agent_moves = stones % 2 == 0;
    Value total = agent_moves ? unknown : 0;
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      if ((((mover | enemy) >> cell) & 1U) != 0) continue;
      const Mask placed = mover | Mask{1} << cell;
      Value next = 0;
      if (has_line(placed, cell)) {
        next = rewards_[agent_moves ? 0 : 2] * scales_[stones + 1];
      } else if (stones + 1 == cells_) {
        next = rewards_[1];
      } else {
        next = value(enemy, placed, index + powers_[cell] * (agent_moves ? 1 : 2), stones + 1);
      }
      total = agent_moves ? std::max(total, next) : total + next;
    }
    return memo_[index] = total;
  }

 private:
  void add_line(Mask line) {
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      if (((line >> cell) & 1U) != 0) lines_[cell].push_back(line);
    }
  }

  [[nodiscard]] bool has_line(Mask stones, std::size_t cell) const {
    return std::any_of(lines_[cell].begin(), lines_[cell].end(),
                       [=](Mask line) { return (stones & line) == line; });
  }

  std::size_t cells_;
  std::array<int, 3> rewards_;
  std::vector<std::vector<Mask>> lines_;  // by cell
  std::array<std::size_t, most_cells + 1> powers_{1};
  std::array<Value, most_cells + 1> scales_{};
  std::vector<Value> memo_;
};

}  // namespace

int main(int count, char** arguments) {
  std::vector<int> numbers;
  for (int index = 1; index < count; ++index) {
    numbers.push_back(static_cast<int>(std::strtol(arguments[index], nullptr, 10)));
  }
  const auto too_large = [](int number) { return std::abs(number) > largest_reward; };
  if (numbers.size() != 6 || std::any_of(numbers.begin(), numbers.end(), too_large) ||
      std::min({numbers[0], numbers[1], numbers[2]}) < 1 || numbers[0] * numbers[1] > most_cells) {
    std::cerr << "usage: plain_expectation WIDTH HEIGHT K WIN DRAW LOSS\n"
                 "(at most 16 cells; whole rewards from -200 to 200)\n";
    return 2;
  }
  Recursion recursion(numbers[0], numbers[1], numbers[2], {numbers[3], numbers[4], numbers[5]});
  const Value value = recursion.value(0, 0, 0, 0);
  const Value common = std::gcd(value, recursion.scale());
  std::cout << value / common << '/' << recursion.scale() / common << '\n';
}
