#include "games/xiangqi/engine/features.hpp"

#include <algorithm>
#include <cstdlib>

namespace plywise::xiangqi {
namespace {

constexpr auto number_placements() {
  std::array<std::array<Feature, square_count>, no_piece> made{};
  Feature next = 0;
  for (std::size_t index = 0; index < kind_count; ++index) {
    const auto kind = static_cast<Kind>(index);
    for (Square square = 0; square < square_count; ++square) {
      if (!can_stand(kind, Side::first, square)) continue;
      const Square opposite = square_at(square % file_count, own_rank(Side::second, square));
      for (Piece piece = 0; piece < no_piece; ++piece) {
        if (kind_of(piece) == kind)
          made[piece][side_of(piece) == Side::first ? square : opposite] = next;
      }
      ++next;
    }
  }
  return made;
}

/// A run of features, of which a position has one.
struct Group {
  int first;
  int size;

  [[nodiscard]] constexpr Group then(int next_size) const { return {first + size, next_size}; }
  /// Values past the end share the last feature.
  [[nodiscard]] Feature operator[](int value) const {
    return static_cast<Feature>(first + std::min(value, size - 1));
  }
};

constexpr int line_relations = 16;

constexpr Group absent{placement_count, 1};
constexpr Group horse_mobility = absent.then(9);
constexpr Group horse_offset = horse_mobility.then(5 * 8);
constexpr Group chariot_mobility = horse_offset.then(4 * 4 * 2);
constexpr Group chariot_line = chariot_mobility.then(line_relations);
constexpr Group cannon_mobility = chariot_line.then(4 * 4 * 2);
constexpr Group cannon_line = cannon_mobility.then(line_relations * 3);
constexpr Group palace_pressure = cannon_line.then(8);
constexpr Group general_freedom = palace_pressure.then(4 * 3);
constexpr Group safe_checks = general_freedom.then(16);
constexpr Group threats = safe_checks.then(12);
constexpr Group light_threats = threats.then(9);
constexpr Group loose_majors = light_threats.then(9);
constexpr Group against_advisors = loose_majors.then(27);
constexpr Group against_elephants = against_advisors.then(27);
constexpr Group force = against_elephants.then(60);
constexpr Group cohesion = force.then(12);
constexpr Group space = cohesion.then(12);
constexpr Group invaders = space.then(8);
static_assert(invaders.then(0).first == feature_count);

int flag(bool holds) {
  return holds ? 1 : 0;
}

int distance(unsigned a, unsigned b) {
  return std::abs(static_cast<int>(a) - static_cast<int>(b));
}

template <Side Own>
class Observer {
 public:
  Observer(const Board& board, const Attacks& attacks)
      : board_(board), own_(attacks[Own]), enemy_(attacks[rival]), target_(board.general(rival)) {}

  Feature* write(Feature* next) const {
    Squares cannon_moves;
    for (std::size_t pair = 0; pair < 2; ++pair) {
      for (const auto [first, second] : {horse(pair), chariot(pair), cannon(pair, cannon_moves)}) {
        *next++ = first;
        *next++ = second;
      }
    }
    for (const Feature feature : siege(cannon_moves)) *next++ = feature;
    for (const Feature feature : tactics()) *next++ = feature;
    for (const Feature feature : material()) *next++ = feature;
    return next;
  }

 private:
  using Pair = std::array<Feature, 2>;
  static constexpr Side rival = other(Own);

  static int count_across(Squares squares) { return std::popcount(squares.in_half_of(rival)); }

  [[nodiscard]] Squares squares_of(Side side, Kind kind) const {
    return Squares::of(board_.where(first_piece(side, kind))) |
           Squares::of(board_.where(first_piece(side, kind) + 1));
  }

  /// Where a piece can go without falling to a cheaper one or standing unguarded.
  [[nodiscard]] Squares usable(Squares reach, Squares cheaper) const {
    return reach.without(board_.held(Own) | cheaper);
  }

  /// Moves along the file, moves along the rank, and whether any crosses the river.
  static int slider_mobility(Square from, Squares moves) {
    constexpr std::array<int, 10> steps{0, 1, 1, 2, 2, 2, 3, 3, 3, 3};
    const int up = (moves & Squares::on_file(file_of(from), 1023)).size();
    const int across = moves.size() - up;
    return (steps[static_cast<std::size_t>(up)] * 4 + steps[static_cast<std::size_t>(across)]) * 2 +
           flag(moves.in_half_of(rival) != 0);
  }

  /// On the enemy general's file or rank, by the pieces between; or beside either; or far off.
  [[nodiscard]] int line_relation(Square from) const {
    const int across = distance(file_of(from), file_of(target_));
    const int up = distance(rank_of(from), rank_of(target_));
    if (across != 0 && up != 0) {
      const int unless_level = across == 1 ? 12 + flag(up <= 3) : 14 + flag(up <= 3);
      return up == 1 ? 10 + flag(across <= 2) : unless_level;
    }
    const int screens = (between(from, target_) & board_.taken()).size();
    const int kind = screens == 0 && across + up <= 2 ? 4 : std::min(screens, 3);
    return across == 0 ? kind : 5 + kind;
  }

  [[nodiscard]] Pair horse(std::size_t pair) const {
    const Square from = board_.where(major_piece(Own, pair));
    if (from == nowhere) return {absent[0], absent[0]};
    const int ahead = (static_cast<int>(rank_of(target_)) - static_cast<int>(rank_of(from))) *
                      (Own == Side::first ? 1 : -1);
    return {horse_mobility[usable(own_.by_major[pair], enemy_.by_light).size()],
            horse_offset[std::min(distance(file_of(from), file_of(target_)), 4) * 8 +
                         std::clamp(ahead + 1, 0, 7)]};
  }

  [[nodiscard]] Pair chariot(std::size_t pair) const {
    const Square from = board_.where(major_piece(Own, 2 + pair));
    if (from == nowhere) return {absent[0], absent[0]};
    const Squares moves = usable(own_.by_major[2 + pair], enemy_.by_minor);
    return {chariot_mobility[slider_mobility(from, moves)], chariot_line[line_relation(from)]};
  }

  [[nodiscard]] Pair cannon(std::size_t pair, Squares& all_moves) const {
    const Square from = board_.where(major_piece(Own, 4 + pair));
    if (from == nowhere) return {absent[0], absent[0]};
    const Squares moves = board_.chariot_reach(from).without(board_.taken());
    all_moves |= moves;
    const int targets = std::min((own_.by_major[4 + pair] & board_.held(rival)).size(), 2);
    return {cannon_mobility[slider_mobility(from, moves.without(enemy_.by_light))],
            cannon_line[line_relation(from) * 3 + targets]};
  }

  [[nodiscard]] std::array<Feature, 4> siege(Squares cannon_moves) const {
    const Squares safe = usable(Squares{~0ULL, ~0ULL}, enemy_.by_minor | enemy_.by(Kind::chariot));
    const Squares lines = board_.chariot_reach(target_);
    const int checks =
        flag((lines & own_.by(Kind::chariot) & safe).any()) +
        2 * flag((board_.cannon_reach(target_) & cannon_moves & safe).any()) +
        4 * flag((step_set(Kind::horse, Own, target_) & own_.by(Kind::horse) & safe).any()) +
        8 * flag((step_set(Kind::general, rival, target_) & own_.by_soldiers).any());
    const Squares exits = step_set(Kind::general, rival, target_).without(board_.held(rival));
    // A general on an open file bars it to the other.
    const bool bars_file = has_bit(board_.along_file(board_.general(Own)).reach, rank_of(target_));
    const int freedom = std::min(count_across(exits.without(own_.by_any)), 3);
    const int barred = bars_file ? 2 : flag((exits & own_.by_any).any());
    const Squares pressed = own_.by_any & palace_of(rival);
    return {palace_pressure[count_across(pressed)], general_freedom[freedom * 3 + barred],
            safe_checks[checks], space[count_across(own_.by_any) / 3]};
  }

  [[nodiscard]] std::array<Feature, 4> tactics() const {
    const Squares chariots = squares_of(rival, Kind::chariot);
    const Squares minors = squares_of(rival, Kind::horse) | squares_of(rival, Kind::cannon);
    const Squares guards = squares_of(rival, Kind::advisor) | squares_of(rival, Kind::elephant);
    const Squares hanging = (board_.held(rival) & own_.by_any).without(enemy_.by_any);
    const auto few = [](Squares squares) { return std::min(squares.size(), 2); };
    const int threat = flag((chariots & own_.by_minor).any()) * 6 +
                       flag((minors & own_.by_light).any()) * 3 +
                       few(hanging & (chariots | minors));
    const int light_threat =
        few(hanging & guards) * 3 + few(hanging.without(chariots | minors | guards));
    const int loose = few(minors.without(enemy_.by_any)) * 3 + few(minors & own_.by_any);

    const Squares elephants = squares_of(Own, Kind::elephant);
    const Squares advisors = squares_of(Own, Kind::advisor);
    const int linked = flag((elephants & own_.by_light).any()) * 6 +
                       flag((advisors & own_.by_light).any()) * 3 +
                       std::min(count_across(board_.held(Own) & own_.by_soldiers), 2);
    return {threats[threat], light_threats[light_threat], loose_majors[loose], cohesion[linked]};
  }

  [[nodiscard]] std::array<Feature, 4> material() const {
    const int horses = board_.count(Own, Kind::horse);
    const int chariots = board_.count(Own, Kind::chariot);
    const int cannons = board_.count(Own, Kind::cannon);
    const int soldiers = std::min(count_across(board_.held(Own).without(own_.majors)), 3);
    return {against_advisors[board_.count(rival, Kind::advisor) * 9 + chariots * 3 + horses],
            against_elephants[board_.count(rival, Kind::elephant) * 9 + cannons * 3 +
                              board_.count(Own, Kind::advisor)],
            force[(chariots * 5 + horses + cannons) * 4 + soldiers],
            invaders[count_across(board_.held(Own))]};
  }

  const Board& board_;
  const SideAttacks& own_;
  const SideAttacks& enemy_;
  Square target_;
};

}  // namespace

constinit const std::array<std::array<Feature, square_count>, no_piece> placements =
    number_placements();

Feature* write_activity(const Board& board, const Attacks& attacks, Side side, Feature* next) {
  return side == Side::first ? Observer<Side::first>(board, attacks).write(next)
                             : Observer<Side::second>(board, attacks).write(next);
}

}  // namespace plywise::xiangqi
