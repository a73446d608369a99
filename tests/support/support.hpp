// Helpers for the library's tests.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "core/random.hpp"
#include "plywise/plywise.hpp"

namespace plywise::test {

inline Rational q(std::string_view text) {
  return parse_rational(text);
}

/// `cases`, or twenty times as many in the slow tier.
inline int scaled(int cases) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets any
  return std::getenv("PLYWISE_SLOW") == nullptr ? cases : 20 * cases;
}

template <class Call>
testing::AssertionResult refuses(Call call, std::string_view cause) {
  try {
    call();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find(cause) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "expected '" << cause << "' in: " << error.what();
  }
  return testing::AssertionFailure() << "accepted; expected '" << cause << "'";
}

/// The limit that stopped the call, if one did.
template <class Call>
std::optional<Limit> limit_met(Call call) {
  try {
    call();
  } catch (const BudgetExceeded& error) {
    return error.limit();
  }
  return std::nullopt;
}

inline Game played(Game game, std::string_view moves) {
  game.play(moves);
  return game;
}

template <class T>
T pick(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.below(choices.size())];
}

/// An unfinished game with this many empty cells, on a board of any shape, with either side having
/// started. Most have no win at once, as those that do say little about a search.
Game random_game(Random& random, int empty_cells);

/// In any order, often with ties, and sometimes too fine for any machine word.
Rewards random_rewards(Random& random);

std::string describe(const Game& game);

}  // namespace plywise::test
