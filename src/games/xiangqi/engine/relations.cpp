#include "games/xiangqi/engine/relations.hpp"

#include <algorithm>

#include "games/xiangqi/engine/aims.hpp"

namespace plywise::xiangqi {
namespace {

template <Relation Group>
Feature numbered(int a, int b, int c = 0, int d = 0, int e = 0) {
  constexpr Digits digits = relation_digits[static_cast<std::size_t>(Group)];
  constexpr auto first = static_cast<int>(first_feature_of(static_cast<std::size_t>(Group)));
  return static_cast<Feature>(
      first + (((a * digits[1] + b) * digits[2] + c) * digits[3] + d) * digits[4] + e);
}

constexpr int nothing_seen = 12;

/// A piece as a side sees it along a line. Its own general, advisors and elephants are alike.
constexpr auto sights = [] {
  std::array<std::array<std::uint8_t, no_piece + 1>, 2> made{};
  for (std::size_t side = 0; side < 2; ++side) {
    made[side][no_piece] = nothing_seen;
    for (Piece piece = 0; piece < no_piece; ++piece) {
      const auto kind = static_cast<int>(kind_of(piece));
      const bool is_own = index_of(side_of(piece)) == side;
      made[side][piece] = static_cast<std::uint8_t>(is_own ? std::max(kind - 2, 0) : 5 + kind);
    }
  }
  return made;
}();

/// The squares of a file or a rank by their places, and then `nowhere`.
using Track = std::array<std::uint8_t, rank_count + 1>;

constexpr auto tracks(unsigned length, unsigned step, unsigned between_tracks) {
  std::array<Track, rank_count> made{};
  for (unsigned track = 0; track < made.size(); ++track) {
    for (unsigned place = 0; place < made[track].size(); ++place) {
      const Square square = place < length ? track * between_tracks + place * step : nowhere;
      made[track][place] = static_cast<std::uint8_t>(square);
    }
  }
  return made;
}

constexpr auto file_tracks = tracks(rank_count, file_count, 1);
constexpr auto rank_tracks = tracks(file_count, 1, file_count);

constexpr int nearby = 3;
constexpr std::uint8_t far_off = 255;

/// By the side and two squares: the last two digits of a neighbour, as one number.
constexpr auto offsets = [] {
  std::array<std::array<std::array<std::uint8_t, square_count + 1>, square_count>, 2> made{};
  for (int from = 0; from < int{square_count}; ++from) {
    for (int to = 0; to <= int{nowhere}; ++to) {
      const int aside = std::max(to % 9 - from % 9, from % 9 - to % 9);
      const int up = to / 9 - from / 9;
      const bool is_near = to != nowhere && aside <= nearby && std::max(up, -up) <= nearby;
      const auto offset = [&](int ahead) {
        return is_near ? static_cast<std::uint8_t>(aside * (2 * nearby + 1) + nearby + ahead)
                       : far_off;
      };
      made[0][static_cast<Square>(from)][static_cast<Square>(to)] = offset(up);
      made[1][static_cast<Square>(from)][static_cast<Square>(to)] = offset(-up);
    }
  }
  return made;
}();

template <Side Own>
class Relater {
 public:
  Relater(const Board& board, const Attacks& attacks, Feature* next)
      : board_(board), own_(attacks[Own]), enemy_(attacks[rival]), next_(next) {}

  Feature* add_all() {
    const Aims targets = Aims::at_majors(board_, rival, enemy_);
    Aims checks;
    checks.add(board_, board_.general(rival));
    for (Piece pair = 0; pair < 2; ++pair) {
      add_major<Kind::horse>(pair, targets, checks);
      add_major<Kind::chariot>(pair, targets, checks);
      add_major<Kind::cannon>(pair, targets, checks);
    }
    add_lines<Kind::general>(board_.general(Own));
    add_attacks();
    add_siege();
    add(numbered<Relation::balance>(majors_of(Own), majors_of(rival)));
    return next_;
  }

 private:
  static constexpr Side rival = other(Own);

  static int ranks_up(Side side, Square square) { return static_cast<int>(own_rank(side, square)); }
  static int files_out(Square square) { return std::abs(static_cast<int>(file_of(square)) - 4); }

  void add(Feature feature) { *next_++ = feature; }

  [[nodiscard]] int majors_of(Side side) const {
    return board_.count(side, Kind::chariot) * 9 + board_.count(side, Kind::horse) * 3 +
           board_.count(side, Kind::cannon);
  }

  template <Kind Major>
  void add_major(Piece pair, const Aims& targets, const Aims& checks) {
    constexpr int kind = static_cast<int>(Major) - static_cast<int>(Kind::horse);
    constexpr std::size_t first_of_kind = 2 * std::size_t{kind};
    const Square from = board_.where(first_piece(Own, Major) + pair);
    if (from == nowhere) return;
    if (Major != Kind::horse) add_lines<Major>(from);

    // The enemy tells of the pairs in which its piece comes first.
    for (std::size_t index = first_of_kind; index < major_count; ++index) {
      const int offset = offsets[index_of(Own)][from][board_.where(major_piece(rival, index))];
      *next_ = numbered<Relation::neighbour>(kind, static_cast<int>(index / 2), 0, offset);
      next_ += offset == far_off ? 0 : 1;
    }

    const Squares moves = Major == Kind::cannon
                              ? board_.chariot_reach(from).without(board_.taken())
                              : own_.by_major[first_of_kind + pair].without(board_.held(Own));
    const Squares safe = moves.without(enemy_.by_any);
    const Squares losing = enemy_.by_less_than(Major) | enemy_.by_any.without(own_.by_any);
    add(numbered<Relation::prospect>(kind, int{enemy_.by_any.has(from)} + int{losing.has(from)},
                                     std::min(safe.size(), 3), int{(safe & targets[Major]).any()},
                                     int{(safe & checks[Major]).any()}));
  }

  template <Kind Looker>
  void add_lines(Square from) {
    enum : std::uint8_t { ahead, back, aside };
    constexpr int looker = Looker == Kind::general ? 2 : int{Looker == Kind::cannon};
    const auto look = [&](int way, const Track& track, Slide slide, unsigned taken) {
      const auto find = [&](unsigned places) -> Square {
        return track[static_cast<unsigned>(std::countr_zero((places & taken) | 1U << rank_count))];
      };
      const Square hit = find(Looker == Kind::cannon ? slide.jumps : slide.reach);
      const Square next = find(Looker == Kind::cannon ? slide.reach : slide.jumps);
      const auto& sight = sights[index_of(Own)];
      add(numbered<Relation::line>(looker, way, sight[board_.at(hit)], sight[board_.at(next)],
                                   int{enemy_.by_any.has(hit)}));
    };
    const unsigned file = file_of(from);
    const unsigned rank = rank_of(from);
    const unsigned behind = Own == Side::first ? (1U << rank) - 1 : ~0U << rank;
    const unsigned left = (1U << file) - 1;
    look(ahead, file_tracks[file], board_.along_file(from), board_.on_file(file) & ~behind);
    if (Looker == Kind::general) return;
    look(back, file_tracks[file], board_.along_file(from), board_.on_file(file) & behind);
    look(aside, rank_tracks[rank], board_.along_rank(from), board_.on_rank(rank) & left);
    look(aside, rank_tracks[rank], board_.along_rank(from), board_.on_rank(rank) & ~left);
  }

  void add_attacks() {
    const Squares attacked = board_.held(Own) & enemy_.by_any;
    const Squares up_to_horses = enemy_.by_light | enemy_.by(Kind::horse);
    attacked.without(Squares::of(board_.general(Own))).for_each([&](Square square) {
      const int attacker = int{enemy_.by_light.has(square)} + int{up_to_horses.has(square)} +
                           int{enemy_.by_minor.has(square)};
      add(numbered<Relation::attack>(static_cast<int>(kind_of(board_.at(square))) - 1, attacker,
                                     int{own_.by_any.has(square)}, ranks_up(Own, square),
                                     files_out(square)));
    });
  }

  void add_siege() {
    const Square general = board_.general(rival);
    const int moved = 2 * ranks_up(rival, general) + files_out(general);
    if (moved == 0) return;
    for_each_bit(board_.held(Own).in_half_of(rival), [&](unsigned bit) {
      const Square square = Own == Side::first ? bit + Squares::half : bit;
      const int right = static_cast<int>(file_of(square)) - 4;
      const int toward_general = files_out(general) == 0
                                     ? std::abs(right)
                                     : right * (static_cast<int>(file_of(general)) - 4);
      const int kind = static_cast<int>(kind_of(board_.at(square))) - static_cast<int>(Kind::horse);
      add(numbered<Relation::siege>(kind, moved - 1, ranks_up(rival, square), 4 + toward_general));
    });
  }

  const Board& board_;
  const SideAttacks& own_;
  const SideAttacks& enemy_;
  Feature* next_;
};

}  // namespace

Feature* write_relations(const Board& board, const Attacks& attacks, Side side, Feature* next) {
  return side == Side::first ? Relater<Side::first>(board, attacks, next).add_all()
                             : Relater<Side::second>(board, attacks, next).add_all();
}

}  // namespace plywise::xiangqi
