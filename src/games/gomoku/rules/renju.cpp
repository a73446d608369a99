#include "games/gomoku/rules/renju.hpp"

#include <algorithm>

namespace plywise::gomoku {
namespace {

Run black_run(const Grid& grid, Point point, int step) {
  return {grid, point, step, Stone::black};
}

bool makes_five(const Grid& grid, Point point) {
  return std::any_of(steps.begin(), steps.end(),
                     [&](int step) { return black_run(grid, point, step).length == 5; });
}

/// How many of the run's two ends would make it exactly five.
int completions(const Grid& grid, const Run& run, int step) {
  const auto completes = [&](Point end) {
    return grid[end] == Stone::none && black_run(grid, end, step).length == 5 ? 1 : 0;
  };
  return completes(run.before) + completes(run.after);
}

class Judge {
 public:
  explicit Judge(const Grid& grid) : grid_(grid) {}

  Foul foul_at(Point point) {
    if (makes_five(grid_, point)) return Foul::none;
    grid_[point] = Stone::black;
    const Foul foul = foul_of_stone(point);
    grid_[point] = Stone::none;
    return foul;
  }

 private:
  Foul foul_of_stone(Point point) {
    int fours = 0;
    for (const int step : steps) {
      const Run run = black_run(grid_, point, step);
      if (run.length > 5) return Foul::overline;
      // A straight four has two ends, and is one four; X.XXX.X is two.
      fours += std::min(completions(grid_, run, step), run.length == 4 ? 1 : 2);
    }
    if (fours > 1) return Foul::double_four;
    // The recursion is costly, so it waits until two lines look like threes.
    for (const bool checks_legality : {false, true}) {
      const auto is_three = [&](int step) {
        const Run run = black_run(grid_, point, step);
        return makes_straight_four(run.before, step, checks_legality) ||
               makes_straight_four(run.after, step, checks_legality);
      };
      if (std::count_if(steps.begin(), steps.end(), is_three) < 2) return Foul::none;
    }
    return Foul::double_three;
  }

  /// A three counts only if the move that makes it a straight four is legal, and makes no five.
  bool makes_straight_four(Point point, int step, bool checks_legality) {
    if (grid_[point] != Stone::none) return false;
    const Run run = black_run(grid_, point, step);
    if (run.length != 4) return false;
    grid_[point] = Stone::black;
    const bool is_straight = completions(grid_, run, step) == 2;
    grid_[point] = Stone::none;
    if (!is_straight || !checks_legality) return is_straight;
    return !makes_five(grid_, point) && foul_at(point) == Foul::none;
  }

  Grid grid_;
};

}  // namespace

Foul foul_at(const Grid& grid, Point point) {
  return Judge(grid).foul_at(point);
}

std::string_view to_string(Foul foul) {
  constexpr std::array names{"no foul", "an overline", "two fours", "two open threes"};
  return names.at(static_cast<std::size_t>(foul));
}

}  // namespace plywise::gomoku
