// Keeps the score of a match, and decides which of its games are evidence.
//
// Between players that draw lots, a game that comes up again is a fresh sample, and leaving it out
// would skew the score. Between players that do not, it is the same game replayed.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "plywise/match.hpp"

namespace plywise {

/// Whether both are engines that are not meant to err at random.
bool are_deterministic(const Player& a, const Player& b);

class Scorekeeper {
 public:
  Scorekeeper(const Player& a, const Player& b, const MatchOptions& options);

  void add(const PlayedGame& played);

  [[nodiscard]] const MatchResult& result() const { return result_; }
  [[nodiscard]] bool is_decided() const { return result_.sprt && result_.sprt->accepted; }
  /// More games would settle nothing.
  [[nodiscard]] bool is_over() const { return is_decided() || result_.is_repeating; }

 private:
  struct Evidence {
    std::array<std::uint64_t, 3> games{};
    std::array<std::uint64_t, 5> pairs{};
  };

  struct Half {
    std::size_t half_points;
    bool is_new;
  };

  /// Whether it differs from every earlier game in which A had the same side.
  bool note_game(const PlayedGame& played);
  void note_pair(std::uint64_t number, Half game);

  const MatchOptions& options_;
  bool are_deterministic_;
  /// One start, with the same colours, has led to two different games.
  bool has_varied_ = false;
  std::unordered_set<std::uint64_t> starts_;
  std::unordered_map<std::uint64_t, std::uint8_t> games_;  // a bit for each side that A has had
  std::unordered_map<std::uint64_t, Half> unpaired_;       // by the number of the pair
  std::uint64_t replays_running_ = 0;
  Evidence all_;
  Evidence new_;
  MatchResult result_;
};

}  // namespace plywise
