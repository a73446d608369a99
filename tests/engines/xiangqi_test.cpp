#include <algorithm>
#include <map>

#include "games/xiangqi/engine/search_game.hpp"
#include "games/xiangqi/engine/static_exchange.hpp"
#include "games/xiangqi/engine/table_play.hpp"
#include "games/xiangqi/rules/fen.hpp"
#include "games/xiangqi/rules/notation.hpp"
#include "support/support.hpp"

namespace plywise::xiangqi {
namespace {

using test::refuses;
using test::scaled;

/// Calls `check` at each position of some random games, reached move by move.
template <class Check>
void in_random_games(std::uint64_t seed, Check check) {
  Random random(seed);
  for (int round = 0; round < scaled(8); ++round) {
    SearchStack stack(read_fen(start_fen), Evaluation::usual());
    for (int ply = 0; ply < 160 && !stack.position().is_over(); ++ply) {
      SCOPED_TRACE(write_fen(stack.position()));
      check(stack);
      const Moves legal = stack.position().legal_moves();
      stack.play(legal[random.below(legal.size())]);
    }
  }
}

TEST(XiangqiPicker, GivesEachLegalMoveOnceAndKnowsWhichAreForcing) {
  const auto histories = std::make_unique<Histories>();
  const Amounts amounts;
  Random random(80);
  in_random_games(81, [&](SearchStack& stack) {
    const Moves legal = stack.position().legal_moves();
    const auto hint = [&] {
      return random.below(2) == 0 ? legal[random.below(legal.size())]
                                  : static_cast<Move>(random.below(move_of(square_count, 0)));
    };
    stack.set_killer(hint());
    MovePicker picker(stack, *histories, amounts, hint(),
                      random.below(2) == 0 ? stack.priors() : nullptr);
    std::vector<Move> given;
    while (const auto candidate = picker.next()) {
      given.push_back(candidate->move);
      const Position next = after(stack.position(), candidate->move);
      EXPECT_EQ(candidate->kind == search::Candidate::Kind::forcing,
                next.is_in_check() || next.quiet_plies() == 0);
    }
    EXPECT_TRUE(std::is_permutation(given.begin(), given.end(), legal.begin(), legal.end()));
  });
}

TEST(XiangqiAttacks, AreTheSquaresWithAttackers) {
  in_random_games(82, [](const SearchStack& stack) {
    for (Square square = 0; square < square_count; ++square) {
      for (const Side side : {Side::first, Side::second}) {
        ASSERT_EQ(stack.attacks()[side].by_any.has(square),
                  stack.board().attackers(square, side) != 0)
            << name_of(square);
      }
    }
  });
}

/// By making the moves, each time with the cheapest piece.
int gain_by(Board board, Move move) {
  const int taken = worth_of(board.play(move));
  Piece cheapest = no_piece;
  for_each_bit(board.attackers(to_of(move), board.to_move()), [&](Piece piece) {
    if (cheapest == no_piece || worth_of(piece) < worth_of(cheapest)) cheapest = piece;
  });
  if (cheapest == no_piece) return taken;
  return taken - std::max(gain_by(board, move_of(board.where(cheapest), to_of(move))), 0);
}

TEST(XiangqiExchange, EqualsPlayingTheCapturesOut) {
  in_random_games(83, [](const SearchStack& stack) {
    for (const Move move : stack.position().legal_moves()) {
      const int gain = gain_by(stack.board(), move);
      ASSERT_TRUE(see_at_least(stack.board(), move, gain));
      ASSERT_FALSE(see_at_least(stack.board(), move, gain + 1));
    }
  });
}

TEST(XiangqiExchange, LetsNoPinnedPieceTakeACheck) {
  // The horse guards g9, but the chariot pins it.
  const Position pinned = read_fen("3aka3/4n4/4R4/p3p1C1p/6P2/2p6/n3r3P/4B4/4A4/2BAK4 w");
  const Move check = read_move(pinned, "g6g9");
  EXPECT_FALSE(see_at_least(pinned.board(), check, 0));
  EXPECT_TRUE(legal_see_at_least(pinned.board(), check, 0));
  const Position unpinned = read_fen("3aka3/4n4/R8/p3p1C1p/6P2/2p6/n3r3P/4B4/4A4/2BAK4 w");
  EXPECT_FALSE(legal_see_at_least(unpinned.board(), check, 0));
}

TEST(XiangqiExchange, LetsNoGeneralTakeACheckAndFaceTheOther) {
  const Position facing = read_fen("2bak2r1/4a4/3cb4/3nC4/5R2p/4PR3/pr6n/4B4/1N2A1C2/2BA1K3 w");
  const Move check = read_move(facing, "f5f9");
  EXPECT_FALSE(see_at_least(facing.board(), check, 0));
  EXPECT_TRUE(legal_see_at_least(facing.board(), check, 0));
  const Position aside = read_fen("2bak2r1/4a4/3cb4/3nC4/5R2p/4PR3/pr6n/4B4/1N2A1C2/2BAK4 w");
  EXPECT_FALSE(legal_see_at_least(aside.board(), check, 0));
}

search::Score score_of(const Position& position, std::string_view only_move, int depth) {
  MemoryAccount memory(16);
  search::TranspositionTable table(1U << 20U, memory);
  search::Request request;
  request.depth = depth;
  request.allows = [only = read_move(position, only_move)](Move move) { return move == only; };
  return think(position, request, table).lines.front().score;
}

TEST(XiangqiSearch, SeesAQuietThreatToMateOnASquareThatOnlySeemsGuarded) {
  const auto score = [](std::string_view fen, std::string_view move) {
    return score_of(read_fen(fen), move, 9);
  };
  // By a pinned horse, and by an advisor that a cannon pins.
  EXPECT_EQ(score("3aka3/4n4/4R4/p3pC2p/6P2/2p6/P3r3P/2n1B4/4A4/2BAK4 b", "c2a3"),
            -search::win_at(4));
  EXPECT_LE(score("2bakab2/4n4/5rn2/pRp1p1p1p/7R1/3r5/P1P1c1P1P/N1C1C4/4A4/2BAK1B2 w", "c2c6"),
            -search::least_win);
}

TEST(XiangqiSearch, DoesNotHopeThatAWinningSideWillCheckForEver) {
  Position position = read_fen("3k5/9/9/9/9/9/9/9/4R4/5K3 w");
  for (const char* const move : {"e1d1", "d9e9", "d1e1"}) position.play(read_move(position, move));
  for (int depth = 1; depth <= 6; ++depth) EXPECT_LT(score_of(position, "e9d9", depth), 0) << depth;
  // After another lap, the same reply does end the game.
  for (const char* const move : {"e9d9", "e1d1", "d9e9", "d1e1"})
    position.play(read_move(position, move));
  EXPECT_EQ(score_of(position, "e9d9", 1), search::win_at(1));
}

Position with_sides_exchanged(const Board& board) {
  Board turned(other(board.to_move()));
  for_each_bit(board.pieces(), [&](Piece piece) {
    const Square square = board.where(piece);
    turned.add(kind_of(piece), other(side_of(piece)),
               square_at(file_of(square), own_rank(Side::second, square)));
  });
  return Position(turned);
}

TEST(XiangqiEvaluation, IsTheSameMoveByMoveAfreshForEitherSideAndOnEveryKernel) {
  for (const nn::Kernel kernel : {nn::Kernel::portable, nn::Kernel::simd128, nn::Kernel::avx2}) {
    if (kernel > nn::fastest_kernel()) break;
    const auto other_kernel =
        std::make_shared<const Evaluation>(nn::Weights(xiangqi::shipped_weights()), kernel);
    in_random_games(84, [&](const SearchStack& stack) {
      const SearchStack fresh(with_sides_exchanged(stack.board()), other_kernel);
      EXPECT_EQ(stack.score(true), fresh.score(true));
      EXPECT_EQ(stack.score(false), fresh.score(false));
    });
  }
}

std::vector<Feature> relations_in(const Board& board, Side side) {
  Attacks attacks;
  attacks.find(board);
  FeatureRoom room;
  std::vector found(room.data(), write_relations(board, attacks, side, room.data()));
  std::ranges::sort(found);
  return found;
}

TEST(XiangqiRelations, AreTheSameInAMirrorAndWithinTheirNumbers) {
  in_random_games(86, [](const SearchStack& stack) {
    const Board& board = stack.board();
    Board mirrored(board.to_move());
    for_each_bit(board.pieces(), [&](Piece piece) {
      const Square square = board.where(piece);
      mirrored.add(kind_of(piece), side_of(piece), square_at(8 - file_of(square), rank_of(square)));
    });
    for (const Side side : {Side::first, Side::second}) {
      const std::vector<Feature> found = relations_in(board, side);
      EXPECT_EQ(found, relations_in(mirrored, side));
      EXPECT_GE(found.front(), feature_count);
      EXPECT_LT(found.back(), network_feature_count);
    }
  });
}

bool has_relation(std::string_view fen, Side side, Feature relation) {
  return std::ranges::binary_search(relations_in(read_fen(fen).board(), side), relation);
}

TEST(XiangqiRelations, TellOfAChariotThatPinsAHorse) {
  constexpr std::string_view fen = "4k4/9/4n4/9/9/9/9/9/4R4/3K5 b";
  // Looking ahead, it hits the enemy's horse, which has no guard, and the general is next.
  EXPECT_TRUE(has_relation(fen, Side::first, numbered<Relation::line>(0, 0, 8, 5, 0)));
  // The horse is on its third rank and the middle file, and only a chariot attacks it.
  EXPECT_TRUE(has_relation(fen, Side::second, numbered<Relation::attack>(2, 0, 0, 2, 0)));
  EXPECT_FALSE(has_relation(fen, Side::second, numbered<Relation::attack>(2, 0, 1, 2, 0)));
}

TEST(XiangqiRelations, CountAttackersAndGuards) {
  // Both chariots attack the horse on c5, and one guards it.
  EXPECT_TRUE(has_relation("2r1k4/9/9/9/R1n6/9/9/9/9/2RK5 w", Side::second,
                           numbered<Relation::support>(2, 0, 1, 0, 1)));
}

TEST(XiangqiRelations, SeeAMateThatRestsOnAPinnedAdvisor) {
  const Feature mate = numbered<Relation::check>(3, digit_of(Kind::chariot), 0);
  // The cannon pins the advisor on e8, and the general guards the chariot when it takes on f9.
  EXPECT_TRUE(has_relation("2b1ka3/4a4/4b4/4C4/9/5R3/9/9/9/5K3 w", Side::first, mate));
  EXPECT_TRUE(has_relation("2b1ka3/4a4/4b4/4C4/9/5R3/9/9/9/5K3 b", Side::first, mate));
  EXPECT_FALSE(has_relation("2b1ka3/4a4/4b4/C8/9/5R3/9/9/9/5K3 w", Side::first, mate));
}

std::map<Move, int> priors_in(const Position& position) {
  Attacks attacks;
  attacks.find(position.board());
  const CheckTest checks(position.board());
  Moves quiet;
  position.board().add_quiet_moves(quiet);
  std::vector<int> priors(quiet.size());
  Evaluation::usual()->priors()->rank({position, attacks, checks}, quiet, priors);
  std::map<Move, int> found;
  for (std::size_t index = 0; index < quiet.size(); ++index) found[quiet[index]] = priors[index];
  return found;
}

TEST(XiangqiPriors, AreTheSameForEitherSide) {
  const auto turned = [](Square square) {
    return square_at(file_of(square), own_rank(Side::second, square));
  };
  in_random_games(85, [&](const SearchStack& stack) {
    std::map<Move, int> expected;
    for (const auto& [move, prior] : priors_in(Position(stack.board())))
      expected[move_of(turned(from_of(move)), turned(to_of(move)))] = prior;
    EXPECT_EQ(priors_in(with_sides_exchanged(stack.board())), expected);
  });
}

TEST(XiangqiPriors, FavourSavingAChariot) {
  Position position = read_fen("rnbakabnr/9/1c5c1/p1p1p1p1p/9/2R6/P1P1P1P1P/1C5C1/9/1NBAKABNR b");
  position.play(read_move(position, "c6c5"));
  const auto priors = priors_in(position);
  const auto best =
      std::ranges::max_element(priors, {}, [](const auto& each) { return each.second; });
  EXPECT_EQ(from_of(best->first), square_at(2, 4));
}

TEST(Weights, AreRefusedIfAnyByteIsChangedOrMissing) {
  const std::string_view whole = xiangqi::shipped_weights();
  const auto read = [](std::string_view bytes) { return Evaluation(nn::Weights(bytes)); };
  const auto changed = [&](std::size_t place) {
    std::string bytes(whole);
    bytes[place] = static_cast<char>(bytes[place] ^ 2);
    return bytes;
  };
  EXPECT_TRUE(refuses([&] { read(changed(3)); }, "not a file of plywise weights"));
  EXPECT_TRUE(refuses([&] { read(changed(16)); }, "of version 0"));
  for (std::size_t place = 20; place < whole.size(); place += 1 + place / 4) {
    EXPECT_TRUE(refuses([&] { read(changed(place)); }, "damaged or cut short")) << place;
    EXPECT_TRUE(refuses([&] { read(whole.substr(0, place)); }, "damaged or cut short")) << place;
  }
}

}  // namespace
}  // namespace plywise::xiangqi
