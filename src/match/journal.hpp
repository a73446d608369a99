// The file that a match adds each game to as it ends, and resumes from.
#pragma once

#include <fstream>

#include "api/records.hpp"
#include "plywise/match.hpp"

namespace plywise {

/// The game's moves from the very start, with its result, times and scores.
Record record_of(const PlayedGame& played);

/// Each call throws InputError.
class Journal {
 public:
  /// Refuses a file that holds anything but games of this same match.
  Journal(const Game& start, const Player& a, const Player& b, const MatchOptions& options);

  /// The games that the file already held.
  std::vector<PlayedGame> take_earlier() { return std::move(earlier_); }

  void add(const PlayedGame& played);

 private:
  void resume();
  [[nodiscard]] PlayedGame game_of(const Record& record) const;

  std::string path_;
  std::string extension_;
  std::string a_;
  std::string b_;
  std::string event_;  // everything that makes this match the one it is
  std::vector<PlayedGame> earlier_;
  std::ofstream file_;
};

}  // namespace plywise
