#include "games/xiangqi/engine/relations.hpp"

#include <algorithm>

#include "games/xiangqi/engine/prospects.hpp"

namespace plywise::xiangqi {
namespace {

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
      : board_(board), own_(attacks[Own]), enemy_(attacks[rival]), next_(next) {
    for_each_bit(board.pieces(rival, Kind::soldier), [&](Piece piece) {
      const Square square = board.where(piece);
      enemy_soldiers_[file_of(square) + 1] |= 1U << own_rank(Own, square);
    });
  }

  Feature* add_all() {
    for_each_major(board_, Own, [this](auto kind, Piece piece) {
      this->template add_major<decltype(kind)::value>(piece);
    });
    add_lines<Kind::general>(board_.general(Own));
    add_attacks();
    add_siege();
    add_soldiers();
    add_material();
    return next_;
  }

 private:
  static constexpr Side rival = other(Own);

  void add(Feature feature) { *next_++ = feature; }

  [[nodiscard]] int majors_of(Side side) const {
    return board_.count(side, Kind::chariot) * 9 + board_.count(side, Kind::horse) * 3 +
           board_.count(side, Kind::cannon);
  }

  template <Kind Major>
  void add_major(Piece piece) {
    const Square from = board_.where(piece);
    if (Major != Kind::horse) add_lines<Major>(from);
    if (Major == Kind::cannon) add_screens(from);
    add_pairs<Major>(from);

    const unsigned file = file_of(from) + 1;
    const unsigned rank = own_rank(Own, from);
    const unsigned ahead = enemy_soldiers_[file] >> rank >> 1U;
    const unsigned beside = (enemy_soldiers_[file - 1] | enemy_soldiers_[file + 1]) >> rank;
    add(numbered<Relation::soldier_nearby>(digit_of(Major), std::countr_zero(ahead | 8U),
                                           std::countr_zero(beside | 16U),
                                           ranks_up(Own, from) / 2));
  }

  /// Each pair is told of by the piece whose kind comes first.
  template <Kind Major>
  void add_pairs(Square from) {
    constexpr int kind = digit_of(Major);
    constexpr std::size_t first_of_kind = 2 * std::size_t{kind};
    for (std::size_t index = first_of_kind; index < major_count; ++index) {
      const int offset = offsets[index_of(Own)][from][board_.where(major_piece(rival, index))];
      *next_ = numbered<Relation::neighbour>(kind, static_cast<int>(index / 2), 0, offset);
      next_ += offset == far_off ? 0 : 1;
    }
    for (std::size_t index = first_of_kind + 1; index < major_count; ++index) {
      const Square to = board_.where(major_piece(Own, index));
      // Of two of a kind, neither is the one that is behind.
      const Side view = index == first_of_kind + 1 ? rival : Own;
      const int offset =
          std::max(offsets[index_of(Own)][from][to], offsets[index_of(view)][from][to]);
      *next_ = numbered<Relation::partner>(kind, static_cast<int>(index / 2), 0, offset);
      next_ += offset == far_off || to == from ? 0 : 1;
    }
  }

  void add_screens(Square cannon) {
    const Piece chariot = first_piece(rival, Kind::chariot);
    const Squares targets = Squares::of(board_.general(rival)) |
                            Squares::of(board_.where(chariot)) |
                            Squares::of(board_.where(chariot + 1));
    (targets & (whole_file(cannon) | whole_rank(cannon))).for_each([&](Square target) {
      const Squares inside = between(cannon, target);
      add(numbered<Relation::screens>(
          int{target != board_.general(rival)}, int{file_of(target) == file_of(cannon)},
          count_up_to(2, inside & board_.held(Own)), count_up_to(2, inside & board_.held(rival)),
          int{(inside & own_.by_any).without(board_.taken()).any()}));
    });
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
      const int kind = static_cast<int>(kind_of(board_.at(square))) - 1;
      const int guarded = int{own_.by_any.has(square)};
      add(numbered<Relation::attack>(kind, attacker, guarded, ranks_up(Own, square),
                                     files_out(square)));
      add(numbered<Relation::support>(
          kind, attacker, guarded + int{own_.by_two.has(square)},
          int{own_.by_light.has(square)} + int{own_.by_minor.has(square)},
          int{enemy_.by_two.has(square)}));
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
      add(numbered<Relation::siege>(digit_of(kind_of(board_.at(square))), moved - 1,
                                    ranks_up(rival, square), 4 + toward_general));
    });
  }

  void add_soldiers() {
    const Squares lost = board_.held(Own) | enemy_.by_any.without(own_.by_two);
    for_each_bit(board_.pieces(Own, Kind::soldier), [&](Piece piece) {
      const Square from = board_.where(piece);
      const unsigned rank = own_rank(Own, from);
      const unsigned ahead = enemy_soldiers_[file_of(from) + 1] >> rank >> 1U;
      const Squares steps = step_set(Kind::soldier, Own, from).without(lost);
      const Square forward =
          std::min(Own == Side::first ? from + file_count : from - file_count, nowhere);
      const bool threatens = (step_set(Kind::soldier, Own, forward) & enemy_.majors).any();
      add(numbered<Relation::soldier>(int{steps.any()} + int{steps.has(forward)}, int{threatens},
                                      int{ahead != 0} + int{(ahead & 3U) != 0},
                                      static_cast<int>(rank) - 3, files_out(from)));
    });
  }

  void add_material() {
    const auto own = [&](Kind kind) { return board_.count(Own, kind); };
    const auto theirs = [&](Kind kind) { return board_.count(rival, kind); };
    add(numbered<Relation::balance>(majors_of(Own), majors_of(rival)));
    add(numbered<Relation::soldier_balance>(
        own(Kind::soldier), theirs(Kind::soldier),
        own(Kind::horse) + own(Kind::chariot) + own(Kind::cannon)));
    add(numbered<Relation::guards>(theirs(Kind::advisor), theirs(Kind::elephant),
                                   own(Kind::chariot), own(Kind::cannon),
                                   own(Kind::horse) + own(Kind::soldier) / 2));
  }

  const Board& board_;
  const SideAttacks& own_;
  const SideAttacks& enemy_;
  /// For each file, and one beyond either edge: a bit for each rank, counted from this side's.
  std::array<unsigned, file_count + 2> enemy_soldiers_{};
  Feature* next_;
};

}  // namespace

Feature* write_relations(const Board& board, const Attacks& attacks, Side side, Feature* next) {
  next = write_prospects(board, attacks, side, next);
  return side == Side::first ? Relater<Side::first>(board, attacks, next).add_all()
                             : Relater<Side::second>(board, attacks, next).add_all();
}

}  // namespace plywise::xiangqi
