#include "games/xiangqi/engine/prospects.hpp"

#include "games/xiangqi/engine/aims.hpp"

namespace plywise::xiangqi {
namespace {

enum class Check : std::uint8_t { none, met_by_major, met_by_capture, met_otherwise, mate };

template <Side Own>
class Prospector {
 public:
  Prospector(const Board& board, const Attacks& attacks, Feature* next)
      : board_(board),
        own_(attacks[Own]),
        enemy_(attacks[rival]),
        general_(board.general(rival)),
        targets_(Aims::at_majors(board, rival, enemy_)),
        next_(next) {
    checks_.add(board, general_);
  }

  Feature* add_all() {
    for_each_major(board_, Own, [this](auto kind, Piece piece) {
      this->template add_major<decltype(kind)::value>(piece);
    });
    add_cornering();
    return next_;
  }

 private:
  static constexpr Side rival = other(Own);

  void add(Feature feature) { *next_++ = feature; }

  template <Kind Major>
  void add_major(Piece piece) {
    const Square from = board_.where(piece);
    const Squares moves =
        Major == Kind::cannon
            ? board_.chariot_reach(from).without(board_.taken())
            : own_.by_major[piece - major_piece(Own, 0)].without(board_.held(Own));
    const Squares safe = moves.without(enemy_.by_any);
    const Squares cheaper = enemy_.by_less_than(Major);
    const bool is_lost = (cheaper | enemy_.by_any.without(own_.by_any)).has(from);
    add(numbered<Relation::prospect>(digit_of(Major), int{enemy_.by_any.has(from)} + int{is_lost},
                                     count_up_to(3, safe), int{(safe & targets_[Major]).any()},
                                     int{(safe & checks_[Major]).any()}));

    // A horse or a chariot is itself one of the pieces that bear on where it goes.
    const Squares guarded = Major == Kind::cannon ? own_.by_any : own_.by_two;
    const Squares sound = moves.without(cheaper | enemy_.by_any.without(guarded));
    checking_[digit_of(Major)] |= moves & checks_[Major];
    soundly_checking_[digit_of(Major)] |= sound & checks_[Major];
    if (Major == Kind::horse) add_horse(from, sound);
    if (Major == Kind::chariot) add_chariot_route(from, safe);
    if (Major != Kind::horse) add_access(Major, from, sound);
  }

  void add_horse(Square from, Squares sound) {
    const unsigned lower = (1U << rank_of(from)) - 1;
    const Squares back = set_tables.ranks[Own == Side::first ? lower : 1023U & ~lower];
    const int blocked = step_set(Kind::horse, Own, from).without(board_.horse_reach(from)).size();
    add(numbered<Relation::horse>(count_up_to(2, sound.without(back)), count_up_to(2, sound & back),
                                  int{blocked > 0} + int{blocked > 2},
                                  int{(sound & set_tables.two_leaps[general_]).any()},
                                  ranks_up(Own, from) / 2));
  }

  void add_chariot_route(Square from, Squares safe) {
    Squares second = board_.chariot_reach(from);
    const unsigned file = file_of(from);
    const unsigned rank = rank_of(from);
    const Squares across = safe & whole_rank(from);
    const std::uint64_t row = across.in_half_of(Side::first) | across.in_half_of(Side::second);
    for_each_bit(row >> rank % 5 * file_count, [&](unsigned to) {
      second |= Squares::on_file(to, slides[rank][board_.on_file(to)].reach);
    });
    safe.without(across).for_each([&](Square to) {
      second |= Squares::on_rank(rank_of(to), slides[file][board_.on_rank(rank_of(to))].reach);
    });
    const Squares free = second.without(enemy_.by_any | board_.held(Own));
    add(numbered<Relation::chariot_route>(
        count_up_to(2, (free & board_.held(rival)).without(Squares::of(general_))),
        int{(free & checks_[Kind::chariot]).any()}, int{(second & palace_of(Own)).any()},
        std::min(free.size() / 8, 4)));
  }

  /// A chariot's posts are the files beside the middle one, and a cannon's the enemy soldiers'
  /// rank.
  void add_access(Kind kind, Square from, Squares sound) {
    const Squares posts = kind == Kind::chariot ? set_tables.files[0b000'101'000]
                                                : set_tables.one_rank[Own == Side::first ? 6 : 3];
    const auto enters = [&](Squares lines) {
      return int{(sound & lines).any() && !lines.has(from)};
    };
    add(numbered<Relation::access>(int{kind == Kind::cannon}, enters(whole_file(general_)),
                                   enters(whole_rank(general_)), enters(posts),
                                   ranks_up(Own, from) / 3));
  }

  void add_cornering() {
    const Square own_general = board_.general(Own);
    const Squares faced =
        Squares::on_file(file_of(own_general), board_.along_file(own_general).reach);
    const Squares exits =
        step_set(Kind::general, rival, general_).without(own_.by_any | board_.held(rival) | faced);
    const bool has_file_exit = (exits & whole_file(general_)).any();
    const bool has_rank_exit = (exits & whole_rank(general_)).any();
    const auto checks_by = [&](std::size_t digit) {
      return int{checking_[digit].any()} + int{soundly_checking_[digit].any()};
    };
    add(numbered<Relation::cornering>(
        int{has_file_exit} + 2 * int{has_rank_exit}, checks_by(digit_of(Kind::chariot)),
        checks_by(digit_of(Kind::cannon)), checks_by(digit_of(Kind::horse)),
        int{(faced & palace_of(rival)).any()}));
    add_checks((has_rank_exit ? Squares() : whole_file(general_)) |
                   (has_file_exit ? Squares() : whole_rank(general_)),
               exits.any());
  }

  /// `lines` are those that the general cannot step off.
  void add_checks(Squares lines, bool can_step) {
    const Squares defended =
        enemy_.by(Kind::horse) | enemy_.by(Kind::chariot) | enemy_.by(Kind::cannon);
    const Squares open = lines.without(defended);
    const Squares captures = own_.by(Kind::cannon) & board_.held(rival) & checks_[Kind::cannon];
    const std::array by_digit{
        can_step ? Squares() : checking_[digit_of(Kind::horse)].without(defended),
        checking_[digit_of(Kind::chariot)] & open,
        (checking_[digit_of(Kind::cannon)] | captures) & open,
        (own_.by_soldiers & step_set(Kind::general, rival, general_) & open)
            .without(board_.held(Own))};
    if (!(by_digit[0] | by_digit[1] | by_digit[2] | by_digit[3]).any()) return;
    for (std::size_t digit = 0; digit < by_digit.size(); ++digit) {
      const auto kind = static_cast<Kind>(index_of(Kind::horse) + digit);
      Check worst = Check::none;
      by_digit[digit].for_each([&](Square to) { worst = std::max(worst, check_from(kind, to)); });
      if (worst == Check::none) continue;
      add(numbered<Relation::check>(static_cast<int>(worst) - 1, digit_of(kind),
                                    int{(by_digit[digit] & whole_file(general_)).any()}));
    }
  }

  [[nodiscard]] Check check_from(Kind kind, Square to) const {
    const Squares path =
        kind == Kind::horse ? Squares::of(tables.horse_legs[to][general_]) : between(to, general_);
    if (kind == Kind::horse && (path & board_.taken()).any()) return Check::none;
    const Squares blocks =
        (enemy_.by(Kind::horse) | enemy_.by(Kind::chariot)).without(board_.taken());
    if ((path & (blocks | enemy_.majors)).any()) return Check::met_by_major;

    // Advisors and elephants are often pinned, so only the moves themselves can tell.
    Board board = board_;
    if (board.to_move() != Own) board.pass();
    const Check unless_mate = enemy_.by_any.has(to) ? Check::met_by_capture : Check::met_otherwise;
    Check worst = Check::none;
    for_each_bit(board.pieces(Own, kind), [&](Piece piece) {
      const Move move = move_of(board.where(piece), to);
      if (board.can_move(move) && board.is_checked_after(rival, move) &&
          !board.is_checked_after(Own, move))
        worst =
            std::max(worst, board.after(move).legal_moves().empty() ? Check::mate : unless_mate);
    });
    return worst;
  }

  const Board& board_;
  const SideAttacks& own_;
  const SideAttacks& enemy_;
  Square general_;  // the enemy's
  Aims targets_;
  Aims checks_;
  /// Where the moves of its horses, chariots and cannons end that aim at the general.
  std::array<Squares, 3> checking_{};
  std::array<Squares, 3> soundly_checking_{};
  Feature* next_;
};

}  // namespace

Feature* write_prospects(const Board& board, const Attacks& attacks, Side side, Feature* next) {
  return side == Side::first ? Prospector<Side::first>(board, attacks, next).add_all()
                             : Prospector<Side::second>(board, attacks, next).add_all();
}

}  // namespace plywise::xiangqi
