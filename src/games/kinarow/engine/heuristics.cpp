#include "games/kinarow/engine/heuristics.hpp"

#include <numeric>

#include "core/random.hpp"

namespace plywise::kinarow {
namespace {

struct Regions {
  explicit Regions(const Geometry& geometry) {
    const std::size_t width = geometry.width();
    const std::size_t height = geometry.height();
    for (Cell cell = 0; cell < geometry.cells(); ++cell) {
      const std::size_t x = cell % width;
      const std::size_t y = cell / width;
      const bool outer_column = x == 0 || x == width - 1;
      const bool outer_row = y == 0 || y == height - 1;
      if (outer_column && outer_row) corners |= bit(cell);
      if (outer_column != outer_row) edges |= bit(cell);
      if ((x == width / 2 || x == (width - 1) / 2) && (y == height / 2 || y == (height - 1) / 2)) {
        centre |= bit(cell);
      }
    }
  }

  /// The empty edge cells, if exactly one corner is taken.
  [[nodiscard]] Mask edges_after_a_corner(const Position& position) const {
    return size_of(corners & ~position.empty()) == 1 ? edges & position.empty() : 0;
  }

  Mask centre = 0;  // one cell, or two or four where a side is even
  Mask corners = 0;
  Mask edges = 0;
};

}  // namespace

int open_line_lead(const Position& position, Side side) {
  int lead = 0;
  for (const Mask line : position.geometry().lines()) {
    if ((line & position.stones(other(side))) == 0) ++lead;
    if ((line & position.stones(side)) == 0) --lead;
  }
  return lead;
}

std::vector<Cell> rule_moves(const Position& position) {
  for (const Side side : {position.to_move(), other(position.to_move())}) {
    if (const Mask cells = position.winning_cells(side); cells != 0) return {lowest(cells)};
  }
  const Regions regions(position.geometry());
  std::vector<Cell> moves;
  Mask left = position.empty();
  for (const Mask group : {regions.centre, regions.edges_after_a_corner(position), left}) {
    for (const Cell cell : Cells(group & left)) moves.push_back(cell);
    left &= ~group;
  }
  return moves;
}

std::optional<Cell> shortcut_move(const Position& position) {
  const Regions regions(position.geometry());
  for (const Mask cells :
       {regions.centre & position.empty(), regions.edges_after_a_corner(position)}) {
    if (cells != 0) return lowest(cells);
  }
  return std::nullopt;
}

std::vector<Cell> cell_order(const Geometry& geometry, std::optional<std::uint64_t> seed) {
  std::vector<Cell> order(geometry.cells());
  std::iota(order.begin(), order.end(), Cell{0});
  if (seed) Random(seed).shuffle(order);
  return order;
}

std::vector<Cell> moves_in_order(const Position& position, std::vector<Cell> order) {
  std::erase_if(order, [&](Cell cell) { return !has(position.empty(), cell); });
  return order;
}

}  // namespace plywise::kinarow
