#include "engines/xiangqi/evaluation.hpp"

#include <algorithm>
#include <cstdlib>

namespace plywise::xiangqi {
namespace {

/// `centre` is 0 on an edge file and 4 on the middle one; `rank` is counted from the piece's own
/// edge.
constexpr Worth designed_worth(Kind kind, std::size_t centre, std::size_t rank) {
  using ByRank = std::array<int, rank_count>;
  using ByFile = std::array<int, 5>;
  const auto both = [](int early, int late, int bonus) {
    return Worth{early + bonus, late + bonus};
  };
  const bool is_middle = centre == 4;
  switch (kind) {
    case Kind::general:
      return {ByRank{0, -60, -110}[rank] + (is_middle ? 20 : 0),
              ByRank{0, -6, -14}[rank] + (is_middle ? 14 : 0)};
    case Kind::advisor:
      return both(170, 170, ByRank{0, 14, -8}[rank]);
    case Kind::elephant:
      return both(170, 160, ByFile{-18, 0, 0, 0, 24}[centre] + (rank == 4 ? -8 : 0));
    case Kind::horse:
      return both(450, 550,
                  ByRank{-24, -14, 6, 12, 24, 36, 48, 48, 42, -6}[rank] +
                      ByFile{-20, -2, 8, 12, 4}[centre] + (is_middle && rank == 1 ? -60 : 0) +
                      (centre == 2 && rank >= 7 && rank <= 8 ? 24 : 0));
    case Kind::chariot:
      return both(
          1120, 1180,
          ByRank{-12, 0, 0, 8, 22, 24, 28, 16, 20, 14}[rank] + ByFile{-16, 8, 2, 16, 10}[centre]);
    case Kind::cannon:
      return {560 + ByRank{0, 0, 4, 0, 0, 0, 6, 0, 0, 10}[rank] +
                  ByFile{0, 2, 4, 6, rank <= 6 ? 26 : -20}[centre],
              510 + (rank <= 2 ? ByFile{0, 0, 4, 12, 20}[centre] : 0)};
    default:
      if (rank < 5) return both(46, 100, ByFile{0, 0, rank == 4 ? 24 : 0, 0, 36}[centre]);
      return both(110, 170,
                  ByRank{0, 0, 0, 0, 0, 0, 24, 30, 26, -90}[rank] +
                      ByFile{-10, 8, 24, 44, 50}[centre] * (rank == 5 || rank == 9 ? 2 : 3) / 3);
  }
}

constexpr auto worths = [] {
  std::array<std::array<Worth, square_count>, 2 * kind_count> made{};
  for (std::size_t kind = 0; kind < kind_count; ++kind) {
    for (Square square = 0; square < square_count; ++square) {
      const std::size_t centre = std::min(square % file_count, 8 - square % file_count);
      made[2 * kind][square] =
          designed_worth(static_cast<Kind>(kind), centre, own_rank(Side::first, square));
      made[2 * kind + 1][square] -=
          designed_worth(static_cast<Kind>(kind), centre, own_rank(Side::second, square));
    }
  }
  return made;
}();

int count_of(const Board& board, Side side, Kind kind) {
  return std::popcount(board.pieces(side, kind));
}

/// What a cannon's line to the enemy general threatens.
int cannon_danger(const Board& board, Square cannon, Square general) {
  if (rank_of(cannon) == rank_of(general))
    return std::min(file_of(cannon), 8 - file_of(cannon)) < 2 ? 3 : 1;
  if (file_of(cannon) != file_of(general)) return 0;
  const auto [low, high] = std::minmax({rank_of(cannon), rank_of(general)});
  const int screens = std::popcount(board.on_file(file_of(cannon)) & ((1U << high) - (2U << low)));
  if (screens == 0) return high - low > 2 ? 8 : 2;  // No guard can step between them.
  return screens == 2 ? 3 : 0;
}

/// Mobility, and the attack on the enemy general.
Worth activity(const Board& board, Side side) {
  const Side enemy = other(side);
  Worth worth;
  for_each_bit(board.pieces(side, Kind::chariot), [&](Piece piece) {
    const Square square = board.where(piece);
    const int up = std::popcount(board.along_file(square).reach);
    const int across = std::popcount(board.along_rank(square).reach & 0x1FFU);
    worth += {7 * up + 5 * across - 50, 4 * (up + across) - 40};
  });
  for_each_bit(board.pieces(side, Kind::horse), [&](Piece piece) {
    const Square square = board.where(piece);
    std::size_t free = 0;
    for (const auto [to, leg] : steps_of(Kind::horse, side, square)) {
      free += board.at(leg) >> 5U & (board.at(to) >> 4U == index_of(side) ? 0U : 1U);
    }
    const int bonus = std::array{-60, -28, -8, 4, 14, 22, 28, 32, 36}[free];
    worth += {bonus, bonus};
  });
  const int danger = danger_to(board, enemy);
  const int lost_advisors = 2 - count_of(board, enemy, Kind::advisor);
  const int lost_elephants = 2 - count_of(board, enemy, Kind::elephant);
  const int attack = danger * danger * (4 + 3 * lost_advisors + 2 * lost_elephants) / 8;
  // Chariots punish a missing advisor, and cannons a missing elephant.
  const int gaps = 18 * lost_advisors * count_of(board, side, Kind::chariot) +
                   18 * lost_elephants * count_of(board, side, Kind::cannon);
  worth += {std::min(attack, 700) + gaps, std::min(attack, 700) / 2 + gaps};
  return worth;
}

/// In sixteenths, how much of its lead `side` can turn into a win. The common drawn endings give
/// little.
int winning_chances(const Board& board, Side side) {
  const Pieces attackers = board.pieces() & pieces_of(side) & attacking_pieces;
  if (std::popcount(attackers) > 2) return 16;
  if (attackers == 0) return 0;
  const Side enemy = other(side);
  const int advisors = count_of(board, enemy, Kind::advisor);
  const int elephants = count_of(board, enemy, Kind::elephant);
  const int guards = advisors + elephants;
  const int chariots = count_of(board, enemy, Kind::chariot);
  const int minors = count_of(board, enemy, Kind::horse) + count_of(board, enemy, Kind::cannon);
  if (std::popcount(attackers) == 2) {
    const int own_chariots = count_of(board, side, Kind::chariot);
    const bool has_soldier = board.pieces(side, Kind::soldier) != 0;
    if (chariots > own_chariots ||
        (chariots == own_chariots && guards == 4 && (has_soldier || chariots + minors > 1)))
      return 4;
    return chariots == own_chariots && chariots + minors > 0 && guards >= 3 ? 9 : 16;
  }
  bool can_win = chariots + minors == 0;
  switch (kind_of(static_cast<Piece>(std::countr_zero(attackers)))) {
    case Kind::chariot:
      can_win = chariots == 0 && guards + 2 * minors < 4;
      break;
    case Kind::horse:
      can_win = can_win && elephants == 0 && advisors < 2;
      break;
    case Kind::cannon:
      can_win =
          can_win && board.pieces(side, Kind::advisor) != 0 && (elephants == 0 || guards == 1);
      break;
    default:
      can_win = can_win && guards == 0;
  }
  return can_win ? 16 : 1;
}

int gain_by_recapture(Board& board, Square square) {
  const Pieces attackers = board.attackers(square, board.to_move());
  if (attackers == 0) return 0;
  Piece cheapest = no_piece;
  for_each_bit(attackers, [&](Piece piece) {
    if (cheapest == no_piece || worth_of(piece) < worth_of(cheapest)) cheapest = piece;
  });
  // Moves are really made, as each can give a cannon a screen or take one away.
  const Move move = move_of(board.where(cheapest), square);
  const Piece captured = board.play(move);
  const int gain = worth_of(captured) -
                   (kind_of(captured) == Kind::general ? 0 : gain_by_recapture(board, square));
  board.undo(move, captured);
  return std::max(gain, 0);
}

}  // namespace

int danger_to(const Board& board, Side side) {
  const Side enemy = other(side);
  const Square general = board.where(first_piece(side, Kind::general));
  int danger = 0;
  const auto add = [&](Kind kind, auto danger_from) {
    for_each_bit(board.pieces(enemy, kind),
                 [&](Piece piece) { danger += danger_from(board.where(piece)); });
  };
  add(Kind::chariot, [&](Square square) { return has_crossed(enemy, square) ? 4 : 1; });
  add(Kind::horse, [&](Square square) {
    return std::array{0, 0, 0, 0, 1, 2, 4, 4, 4, 2}[own_rank(enemy, square)];
  });
  add(Kind::cannon, [&](Square square) { return 1 + cannon_danger(board, square, general); });
  add(Kind::soldier, [&](Square square) {
    return own_rank(enemy, square) - 6 <= 2 && file_of(square) - 2 <= 4 ? 2 : 0;
  });
  return danger;
}

Worth worth_on(Piece piece, Square square) {
  return worths[2 * index_of(kind_of(piece)) + index_of(side_of(piece))][square];
}

Worth placement_worth(const Board& board) {
  Worth sum;
  for_each_bit(board.pieces(), [&](Piece piece) { sum += worth_on(piece, board.where(piece)); });
  return sum;
}

int evaluate(const Board& board, Worth placement) {
  constexpr int tempo = 12;
  placement += activity(board, Side::first);
  placement -= activity(board, Side::second);
  const int phase = std::popcount(board.pieces() & attacking_pieces & ~pieces_of(Kind::soldier)) +
                    std::popcount(board.pieces() & pieces_of(Kind::chariot));
  int for_red = (placement.early * phase + placement.late * (16 - phase)) / 16;
  for_red = for_red * winning_chances(board, for_red > 0 ? Side::first : Side::second) / 16;
  return (board.to_move() == Side::first ? for_red : -for_red) + tempo;
}

bool exchange_gains(Board& board, Move move, int least) {
  const Piece victim = board.at(to_of(move));
  const int gain = victim == no_piece ? 0 : worth_of(victim);
  if (gain < least || gain - worth_of(board.at(from_of(move))) >= least) return gain >= least;
  board.play(move);
  const int loss = gain_by_recapture(board, to_of(move));
  board.undo(move, victim);
  return gain - loss >= least;
}

}  // namespace plywise::xiangqi
