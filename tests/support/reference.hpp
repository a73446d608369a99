// Plain recursions with a memo and nothing else: no symmetry, no merging, no cut-offs. They reach
// further than the textbook searches, to which a test holds them in turn.
#pragma once

#include <map>
#include <utility>

#include "games/kinarow/rules/position.hpp"
#include "plywise/plywise.hpp"

namespace plywise::test {

using Key = std::pair<kinarow::Mask, kinarow::Mask>;

class PlainSolver {
 public:
  /// For the side to move: 100 less the plies to a win, the negative for a loss, 0 for a draw.
  int score(const kinarow::Position& position);
  int score(const kinarow::Position& position, kinarow::Cell cell);

  kinarow::Mask keeping_moves(const kinarow::Position& position);

 private:
  std::map<Key, int> memo_;
};

class PlainExpectation {
 public:
  /// `options.agent` must be set.
  explicit PlainExpectation(ExpectOptions options) : options_(std::move(options)) {}

  Chances chances(const kinarow::Position& position);
  kinarow::Mask allowed_moves(const kinarow::Position& position);

  /// By the definition of the opponent: a textbook search, or a mix of random and perfect play.
  std::map<kinarow::Cell, Rational> opponent_moves(const kinarow::Position& position);

 private:
  ExpectOptions options_;
  PlainSolver solver_;
  std::map<Key, Chances> memo_;
};

}  // namespace plywise::test
