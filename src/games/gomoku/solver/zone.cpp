#include "games/gomoku/solver/zone.hpp"

namespace plywise::gomoku {
namespace {

/// Adds the windows of five points that run `Down` rows and `Across` columns at each step. A whole
/// row of windows is counted at once.
template <std::size_t Down, int Across>
void add_windows(const Rows& stones, const Rows& usable, std::size_t rows, Zone& zone) {
  const auto shifted = [](std::uint32_t bits, int by) {
    return by >= 0 ? bits >> by : bits << -by;
  };
  for (std::size_t row = margin; row < margin + rows - 4 * Down; ++row) {
    std::uint32_t open = ~0U;
    std::array<std::uint32_t, 3> reached{};  // the windows with three stones, two and one
#pragma GCC unroll 5
    for (std::size_t step = 0; step < 5; ++step) {
      const int by = Across * static_cast<int>(step);
      const std::uint32_t stone = shifted(stones[row + Down * step], by);
      open &= shifted(usable[row + Down * step], by);
      reached = {reached[0] | (reached[1] & stone), reached[1] | (reached[2] & stone),
                 reached[2] | stone};
    }
    for (std::size_t ring = 0; ring < reached.size(); ++ring) {
      const std::uint32_t starts = reached[ring] & open;
      if (starts == 0) continue;
#pragma GCC unroll 5
      for (std::size_t step = 0; step < 5; ++step) {
        zone.rings[ring][row + Down * step] |= shifted(starts, -Across * static_cast<int>(step));
      }
    }
  }
}

}  // namespace

Zone Zone::of_lines(const Rows& stones, const Rows& usable, int height) {
  Zone zone;
  const auto rows = static_cast<std::size_t>(height);
  add_windows<0, 1>(stones, usable, rows, zone);
  add_windows<1, 0>(stones, usable, rows, zone);
  add_windows<1, 1>(stones, usable, rows, zone);
  add_windows<1, -1>(stones, usable, rows, zone);
  return zone;
}

void Zone::add(Point point) {
  for (Rows& ring : rings) {
    if (!has(ring, point)) toggle(ring, point);
  }
}

void Zone::add(const Zone& other) {
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    for (std::size_t row = 0; row < stride; ++row) rings[ring][row] |= other.rings[ring][row];
  }
}

void Zone::add_everything() {
  for (Rows& ring : rings) ring.fill(~0U);
}

Zone Zone::before_pass() const {
  Zone zone{{rings[1], rings[2], {}}};
  zone.rings[2].fill(~0U);
  return zone;
}

}  // namespace plywise::gomoku
