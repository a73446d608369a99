// Plays one game after another between two players, and keeps their clocks.
#pragma once

#include <array>

#include "match/practice.hpp"

namespace plywise {

class Referee {
 public:
  /// `budget` is each player's, for each move.
  Referee(const Game& start, const Player& a, const Player& b, const MatchOptions& options,
          Budget budget, std::optional<Practice> practice);

  /// A game depends on its number and the seed, and not on the games before it.
  PlayedGame play(std::uint64_t number);

 private:
  struct Seat {
    Mover mover;
    Player player;
    std::optional<Clock> clock{};
  };

  /// A round is a pair of games, or one game if sides are not swapped.
  Game start_of(std::uint64_t round);
  void play_swap2(PlayedGame& played);
  void play_opening(PlayedGame& played, std::string_view rule);
  void play_moves(PlayedGame& played);
  /// Throws Forfeit if the player is an engine, and is late.
  template <class Call>
  auto on_the_clock(std::size_t seat, std::chrono::milliseconds& spent, Call call);

  const Game& start_;
  const MatchOptions& options_;
  Budget budget_;
  std::optional<Practice> practice_;
  std::array<Seat, 2> seats_;  // A's first
  std::size_t acting_ = 0;
  bool makes_openings_;
  std::optional<std::pair<std::uint64_t, Game>> made_;  // the last, with its round
};

}  // namespace plywise
