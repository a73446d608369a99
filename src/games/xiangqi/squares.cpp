#include "games/xiangqi/squares.hpp"

#include <bit>

#include "core/random.hpp"

namespace plywise::xiangqi {
namespace {

constexpr bool stands(Kind kind, Side side, Square square) {
  const unsigned file = square % file_count;
  const unsigned rank = own_rank(side, square);
  const bool is_in_palace = file >= 3 && file <= 5 && rank <= 2;
  switch (kind) {
    case Kind::general:
      return is_in_palace;
    case Kind::advisor:
      return is_in_palace && (file + rank) % 2 == 1;
    case Kind::elephant:
      return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case Kind::soldier:
      return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default:
      return true;
  }
}

constexpr Steps steps_from(Kind kind, Side side, Square from) {
  // Across and forward, as far as each kind goes; the rest follow by reflection.
  constexpr std::array<std::array<int, 2>, kind_count> strides{
      {{0, 1}, {1, 1}, {2, 2}, {1, 2}, {}, {}, {0, 1}}};
  const int short_way = strides[index_of(kind)][0];
  const int long_way = strides[index_of(kind)][1];
  Steps found{};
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
    if (stands(kind, side, to)) found.steps[found.count++] = {to, static_cast<std::uint8_t>(leg)};
  };
  for (int signs = 0; signs < 4 && long_way > 0 && stands(kind, side, from); ++signs) {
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
      const unsigned reach =
          ((above ^ (above - 1)) & upper) | (lower & ~(down == 0 ? 0 : down - 1));
      *slide++ = {
          static_cast<std::uint16_t>(reach),
          static_cast<std::uint16_t>((beyond & (0 - beyond)) | top[(taken & lower) ^ down])};
    }
  }
  return made;
}

}  // namespace

constinit const Tables tables = make_tables();
constinit const std::array<std::array<Slide, 1024>, rank_count> slides = make_slides();

bool can_stand(Kind kind, Side side, Square square) {
  return stands(kind, side, square);
}

}  // namespace plywise::xiangqi
