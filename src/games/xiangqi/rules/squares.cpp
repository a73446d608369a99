#include "games/xiangqi/rules/squares.hpp"

#include <bit>

#include "core/random.hpp"
#include "games/xiangqi/rules/square_set.hpp"

namespace plywise::xiangqi {
namespace {

constexpr Steps steps_from(Kind kind, Side side, Square from) {
  // Across and forward, as far as each kind goes; the rest follow by reflection.
  constexpr std::array<std::array<int, 2>, kind_count> strides{
      {{0, 1}, {1, 1}, {2, 2}, {1, 2}, {}, {}, {0, 1}}};
  const int short_way = strides[index_of(kind)][0];
  const int long_way = strides[index_of(kind)][1];
  Steps found{};
  found.steps.fill({static_cast<std::uint8_t>(from), nowhere});
  const auto add = [&](int across, int up) {
    const int file = static_cast<int>(from % file_count) + across;
    const int rank = static_cast<int>(from / file_count) + up;
    const bool retreats = kind == Kind::soldier && up == (side == Side::first ? -1 : 1);
    if (file < 0 || file > 8 || rank < 0 || rank > 9 || retreats) return;
    const auto to = static_cast<std::uint8_t>(rank * 9 + file);
    const int leg = long_way == 2 ? static_cast<int>(from) + up / 2 * 9 + across / 2
                                  : static_cast<int>(nowhere);
    for (const Steps::Step& step : found) {
      if (step.to == to) return;
    }
    if (can_stand(kind, side, to))
      found.steps[found.count++] = {to, static_cast<std::uint8_t>(leg)};
  };
  for (int signs = 0; signs < 4 && long_way > 0 && can_stand(kind, side, from); ++signs) {
    const int x = signs % 2 == 0 ? 1 : -1;
    const int y = signs < 2 ? 1 : -1;
    add(x * short_way, y * long_way);
    add(x * long_way, y * short_way);
  }
  return found;
}

constexpr Tables make_tables() {
  Tables made{};
  made.files[nowhere] = made.ranks[nowhere] = 15;
  for (auto& legs : made.horse_legs) legs.fill(no_leg);
  for (Square square = 0; square < square_count; ++square) {
    made.files[square] = static_cast<std::uint8_t>(square % file_count);
    made.ranks[square] = static_cast<std::uint8_t>(square / file_count);
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
      for (std::size_t side = 0; side < 2; ++side) {
        made.steps[kind][side][square] =
            steps_from(static_cast<Kind>(kind), static_cast<Side>(side), square);
        made.keys[kind][side][square] = mixed((kind * 2 + side) * square_count + square);
      }
    }
    for (const auto [to, leg] : made.steps[index_of(Kind::horse)][0][square])
      made.horse_legs[square][to] = leg;
  }
  return made;
}

constexpr std::array<std::array<Slide, 1024>, rank_count> make_slides() {
  // The highest set bit of each mask.
  std::array<unsigned, 1024> highest{0, 1};
  for (unsigned mask = 2; mask < 1024; ++mask) highest[mask] = 2 * highest[mask / 2];
  const unsigned* const top = highest.data();
  std::array<std::array<Slide, 1024>, rank_count> made{};
  for (unsigned place = 0; place < rank_count; ++place) {
    const unsigned lower = (1U << place) - 1;
    const unsigned upper = 1023U & ~(2 * lower + 1);
    Slide* slide = made[place].data();
    for (unsigned taken = 0; taken < 1024; ++taken) {
      const unsigned above = taken & upper;
      const unsigned beyond = above & (above - 1);
      const unsigned down = top[taken & lower];
      const unsigned further = top[(taken & lower) ^ down];
      const unsigned reach =
          ((above ^ (above - 1)) & upper) | (lower & ~(down == 0 ? 0 : down - 1));
      const unsigned to_second =
          ((beyond ^ (beyond - 1)) & upper) | (lower & ~(further == 0 ? 0 : further - 1));
      *slide++ = {static_cast<std::uint16_t>(reach), static_cast<std::uint16_t>(to_second ^ reach)};
    }
  }
  return made;
}

constexpr Tables made_tables = make_tables();

/// Calls `visit` with the kind, the side, the square and the step.
template <class Visit>
constexpr void for_each_step(Visit visit) {
  for (std::size_t kind = 0; kind < kind_count; ++kind) {
    for (const Side side : {Side::first, Side::second}) {
      for (Square from = 0; from < square_count; ++from) {
        for (const Steps::Step step : made_tables.steps[kind][index_of(side)][from])
          visit(static_cast<Kind>(kind), side, from, step);
      }
    }
  }
}

constexpr Squares single(Square square) {
  const std::uint64_t bit = std::uint64_t{1} << square % Squares::half;
  return square < Squares::half ? Squares(bit, 0) : Squares(0, bit);
}

constexpr auto make_line_moves() {
  std::array<std::array<Move, 32>, square_count> made{};
  for (Square from = 0; from < square_count; ++from) {
    Move* move = made[from].data();
    for (Square to = from % file_count; to < square_count; to += file_count) {
      if (to != from) *move++ = move_of(from, to);
    }
    for (unsigned file = 0; file < file_count; ++file) {
      if (const Square to = square_at(file, from / file_count); to != from)
        *move++ = move_of(from, to);
    }
  }
  return made;
}

constexpr auto make_aimers() {
  std::array<std::array<Pieces, square_count + 1>, square_count> made{};
  for (const auto& moves : make_line_moves()) {
    for (const Move move : moves) {
      if (move != 0) made[to_of(move)][from_of(move)] = sliding_pieces;
    }
  }
  for_each_step([&](Kind kind, Side side, Square from, Steps::Step step) {
    made[step.to][from] |= pieces_of(kind) & pieces_of(side);
  });
  return made;
}

constexpr SetTables make_set_tables() {
  SetTables made{};
  for (Square square = 0; square < square_count; ++square) {
    made.singles[square] = single(square);
    made.one_rank[square / file_count] |= single(square);
    made.one_file[square % file_count] |= single(square);
  }
  const auto unite = [](auto& unions, const auto& lines) {
    for (unsigned mask = 1; mask < unions.size(); ++mask)
      unions[mask] =
          unions[mask & (mask - 1)] | lines[static_cast<unsigned>(std::countr_zero(mask))];
  };
  unite(made.ranks, made.one_rank);
  unite(made.files, made.one_file);
  for_each_step([&](Kind kind, Side side, Square from, Steps::Step step) {
    made.steps[index_of(kind)][index_of(side)][from] |= single(step.to);
  });
  constexpr std::size_t horse = index_of(Kind::horse);
  for (Square from = 0; from < square_count; ++from) {
    for (const Steps::Step step : made_tables.steps[horse][0][from])
      made.two_leaps[from] |= made.steps[horse][0][step.to];
  }
  return made;
}

constexpr auto make_horse_sets() {
  std::array<std::array<Squares, 16>, square_count> made{};
  for (Square from = 0; from < square_count; ++from) {
    for (const auto [to, leg] : made_tables.steps[index_of(Kind::horse)][0][from]) {
      const unsigned neighbour = (leg > from ? 4U : 1U) << (leg % 9U == from % 9 ? 1U : 0U);
      const Squares target = single(to);
      for (unsigned taken = 0; taken < 16; ++taken) {
        if ((taken & neighbour) == 0) made[from][taken] |= target;
      }
    }
  }
  return made;
}

}  // namespace

constinit const Tables tables = made_tables;
constinit const SetTables set_tables = make_set_tables();
constinit const std::array<std::array<Squares, 16>, square_count> horse_sets = make_horse_sets();
constinit const std::array<std::array<Pieces, square_count + 1>, square_count> aimers =
    make_aimers();
constinit const std::array<std::array<Move, 32>, square_count> line_moves = make_line_moves();
constinit const std::array<std::array<Slide, 1024>, rank_count> slides = make_slides();

}  // namespace plywise::xiangqi
