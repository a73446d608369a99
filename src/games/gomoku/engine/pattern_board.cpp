#include "games/gomoku/engine/pattern_board.hpp"

#include <span>

#include "platform/vectors.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace plywise::gomoku {
namespace {

/// Which line of a direction a point is on, and where along it.
struct Place {
  std::size_t line;
  int place;
};

constexpr Place place_of(Point point, std::size_t direction) {
  const int x = point & (stride - 1);
  const int y = point >> 5;
  const std::array lines{y, x, x - y + stride - 1, x + y};
  return {static_cast<std::size_t>(lines[direction]), direction == 1 ? y : x};
}

constexpr std::uint32_t bit_of(Point point) {
  return 1U << (point & (stride - 1));
}

constexpr std::size_t row_index(Point point) {
  return static_cast<std::size_t>(point) / stride;
}

/// Moves both sides' shapes in one direction to their places among a point's eight.
constexpr std::uint32_t spread(std::uint32_t both, std::size_t direction) {
  return ((both | both << 12U) & 0x000F'000FU) << (4 * direction);
}

/// A bit for each place at which two rows differ. They are the same from `width` to 24.
inline std::uint32_t differences(const std::uint32_t* one, const std::uint32_t* other, int width) {
#ifdef __SSE2__
  const auto four = [&](int from) {
    return _mm_cmpeq_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(one + from)),
                           _mm_loadu_si128(reinterpret_cast<const __m128i*>(other + from)));
  };
  const auto eight = [&](int from) { return _mm_packs_epi32(four(from), four(from + 4)); };
  const auto unequal = [](__m128i low, __m128i high) {
    return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(low, high))) ^ 0xFFFFU;
  };
  const std::uint32_t bits = unequal(eight(0), eight(8));
  return width > 16 ? bits | unequal(eight(16), _mm_set1_epi16(-1)) << 16U : bits;
#else
  std::uint32_t bits = 0;
  for (int column = 0; column < width; ++column)
    bits |= (one[column] != other[column] ? 1U : 0U) << column;
  return bits;
#endif
}

}  // namespace

PatternBoard::PatternBoard(const Position& position)
    : variant_(position.variant()),
      shape_table_(&ShapeTable::of(variant_.rule)),
      tables_{&PatternTable::of(variant_.has_fouls(Side::first)), &PatternTable::of(false)},
      grid_(position.grid()),
      key_(position.to_move() == Side::first ? 0 : turn_key),
      mover_(position.to_move()),
      empty_points_(position.empty_points()),
      steps_(static_cast<std::size_t>(empty_points_)) {
  for (auto& direction : lines_) direction.fill(~std::uint64_t{0});
  const std::vector<Point> points = variant_.points();
  for (const Point point : points) {
    const Stone stone = grid_[point];
    toggle(point, Stone::wall);
    on_board_[row_index(point)] |= bit_of(point);
    if (stone == Stone::none) continue;
    toggle(point, stone);
    key_ ^= zobrist_key(point, stone == Stone::black ? Side::first : Side::second);
  }
  for (const Point point : points) {
    if (!is_empty(point)) continue;
    for (std::size_t direction = 0; direction < 4; ++direction) {
      const auto [line, place] = place_of(point, direction);
      shapes_[point] |= spread(shapes_in(lines_[direction][line], place), direction);
    }
    for (const Side side : {Side::first, Side::second}) {
      patterns_[index(side)][point] = table(side).pattern(shapes(side, point));
      tallies_[index(side)] += table(side).tally(pattern(side, point));
    }
  }
}

std::uint8_t PatternBoard::shapes_in(std::uint64_t line, int place) const {
  return variant_.rule == Rule::freestyle ? shape_table_->both<4>(line, place)
                                          : shape_table_->both<5>(line, place);
}

/// Puts the stone on its four lines, or takes it off.
inline void PatternBoard::toggle(Point point, Stone stone) {
#pragma GCC unroll 4
  for (std::size_t direction = 0; direction < 4; ++direction) {
    const auto [line, place] = place_of(point, direction);
    lines_[direction][line] ^= static_cast<std::uint64_t>(stone) << (2 * place);
  }
  empty_[row_index(point)] ^= bit_of(point);
}

template <int Reach>
inline void PatternBoard::update_around(Point point, Step& step) {
  // Local copies stay in registers, which the members could not across the stores below.
  const PatternTable& black = *tables_[0];
  const PatternTable& white = *tables_[1];
  const ShapeTable& shape_table = *shape_table_;
  step.tallies = tallies_;
  Tally black_tally = tallies_[0];
  Tally white_tally = tallies_[1];
  Change* change = step.changes.data();
  const auto set = [&](Point changed, std::uint32_t shapes) {
    const Change old =
        *change++ = {changed, shapes_[changed], {patterns_[0][changed], patterns_[1][changed]}};
    const Pattern for_black = black.pattern(static_cast<std::uint16_t>(shapes));
    const Pattern for_white = white.pattern(static_cast<std::uint16_t>(shapes >> 16U));
    black_tally += black.tally(for_black) - black.tally(old.patterns[0]);
    white_tally += white.tally(for_white) - white.tally(old.patterns[1]);
    shapes_[changed] = shapes;
    patterns_[0][changed] = for_black;
    patterns_[1][changed] = for_white;
  };

  set(point, 0);
#pragma GCC unroll 4
  for (std::size_t direction = 0; direction < 4; ++direction) {
    const auto [number, place] = place_of(point, direction);
    const std::uint64_t line = lines_[direction][number];
    constexpr std::uint64_t window = 0x5555'5555'5555'5555U >> (64 - 2 * (2 * Reach + 1));
    for (std::uint64_t empty = ~(line | line >> 1U) & window << (2 * (place - Reach)); empty != 0;
         empty &= empty - 1) {
      const int at = std::countr_zero(empty) >> 1;
      const Point neighbour = point + (at - place) * steps[direction];
      set(neighbour, (shapes_[neighbour] & ~spread(0xFF, direction)) |
                         spread(shape_table.both<Reach>(line, at), direction));
    }
  }
  step.count = static_cast<std::size_t>(change - step.changes.data());
  tallies_ = {black_tally, white_tally};
}

void PatternBoard::play(Point point) {
  is_won_ = threat(mover_, point) == Threat::five;
  key_ = key_after(point);
  grid_[point] = stone_of(mover_);
  toggle(point, stone_of(mover_));
  mover_ = enemy();
  Step& step = steps_[static_cast<std::size_t>(--empty_points_)];
  if (variant_.rule == Rule::freestyle) {
    with_avx2([&] { update_around<ShapeTable::reach_of(Rule::freestyle)>(point, step); });
  } else {
    with_avx2([&] { update_around<ShapeTable::reach_of(Rule::standard)>(point, step); });
  }
}

void PatternBoard::undo(Point point) {
  const Step& step = steps_[static_cast<std::size_t>(empty_points_++)];
  for (const Change& change : std::span(step.changes).first(step.count)) {
    shapes_[change.point] = change.shapes;
    patterns_[0][change.point] = change.patterns[0];
    patterns_[1][change.point] = change.patterns[1];
  }
  tallies_ = step.tallies;
  mover_ = enemy();
  toggle(point, stone_of(mover_));
  grid_[point] = Stone::none;
  key_ = key_after(point);
  is_won_ = false;
}

inline std::uint32_t PatternBoard::row_with(Side side, Threat least, int row) const {
  const Pattern* patterns = &patterns_[index(side)][row * stride + margin];
  const int floor = static_cast<int>(least) << index_bits;
  std::uint32_t bits = 0;
#ifdef __SSE2__
  const auto eight = [&, below = _mm_set1_epi16(static_cast<short>(floor - 1))](int from) {
    return _mm_cmpgt_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(patterns + from)),
                           below);
  };
  bits = static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(eight(0), eight(8))));
  if (variant_.width > 16) {
    bits |= static_cast<std::uint32_t>(
                _mm_movemask_epi8(_mm_packs_epi16(eight(16), _mm_setzero_si128())))
            << 16U;
  }
#else
  for (int column = 0; column < variant_.width; ++column)
    bits |= (patterns[column] >= floor ? 1U : 0U) << column;
#endif
  return bits << margin;
}

void PatternBoard::find(Side side, Threat least, Points& found) const {
  for (int row = margin; row < margin + variant_.height; ++row) {
    for_each_in_row(row_with(side, least, row), row, [&](Point point) { found.push_back(point); });
  }
}

void PatternBoard::find(Side side, Threat least, Point in_line_with, Points& found) const {
  const std::uint32_t middle = bit_of(in_line_with);
  for (int away = -4; away <= 4; ++away) {
    const int row = in_line_with / stride + away;
    const int shift = std::abs(away);
    const std::uint32_t star =
        away == 0 ? (middle >> 4U) * 0x1FF : middle | middle << shift | middle >> shift;
    for_each_in_row(row_with(side, least, row) & star, row,
                    [&](Point point) { found.push_back(point); });
  }
}

Point PatternBoard::first(Side side, Threat least) const {
  for (int row = margin;; ++row) {
    if (const std::uint32_t bits = row_with(side, least, row); bits != 0)
      return row * stride + std::countr_zero(bits);
  }
}

void PatternBoard::find_changes(PointMap<std::uint32_t>& seen, Points& found) const {
  // Two rows at once halve the ends of loops, which are hard to predict.
  for (int row = margin; row < margin + variant_.height; row += 2) {
    const Point first = row * stride + margin;
    const auto in_row = [&](Point from) -> std::uint64_t {
      return differences(&shapes_[from], &seen[from], variant_.width);
    };
    for (auto bits = in_row(first) | in_row(first + stride) << 32U; bits != 0; bits &= bits - 1) {
      const Point point = first + std::countr_zero(bits);
      seen[point] = shapes_[point];
      found.push_back(point);
    }
  }
}

std::optional<Point> PatternBoard::any_legal_move() const {
  for (int row = margin; row < margin + variant_.height; ++row) {
    for (std::uint32_t bits = empty_[static_cast<std::size_t>(row)]; bits != 0; bits &= bits - 1) {
      const Point point = row * stride + std::countr_zero(bits);
      if (is_legal(point)) return point;
    }
  }
  return std::nullopt;
}

Rows PatternBoard::near_points() const {
  Rows near{};
  if (empty_points_ == variant_.width * variant_.height) {
    const Point centre = point_at(variant_.width / 2, variant_.height / 2);
    near[row_index(centre)] = bit_of(centre);
    return near;
  }
  Rows within_two;
  Rows at_three;
  for (std::size_t row = 0; row < stride; ++row) {
    const std::uint32_t stones = on_board_[row] & ~empty_[row];
    within_two[row] = stones | stones << 1U | stones >> 1U | stones << 2U | stones >> 2U;
    at_three[row] = stones | stones << 3U | stones >> 3U;
  }
  for (std::size_t row = 4; row < stride - 4; ++row) {
    near[row] = empty_[row] &
                (within_two[row - 2] | within_two[row - 1] | within_two[row] | within_two[row + 1] |
                 within_two[row + 2] | at_three[row - 3] | at_three[row] | at_three[row + 3]);
  }
  return near;
}

bool PatternBoard::stops(Point block, Point threatened) const {
  if (block == threatened) return true;
  for (std::size_t direction = 0; direction < 4; ++direction) {
    const auto [line, place] = place_of(threatened, direction);
    const Place blocked = place_of(block, direction);
    if (blocked.line != line) continue;
    const std::uint64_t stone = static_cast<std::uint64_t>(stone_of(mover_)) << (2 * blocked.place);
    const std::uint32_t after =
        (shapes_[threatened] & ~spread(0xFF, direction)) |
        spread(shapes_in(lines_[direction][line] | stone, place), direction);
    const auto enemys = static_cast<std::uint16_t>(after >> (16 * index(enemy())));
    return threat_of(table(enemy()).pattern(enemys)) < Threat::open_four;
  }
  return false;
}

}  // namespace plywise::gomoku
