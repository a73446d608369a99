// What an outside engine's `info` lines say about its search.
#pragma once

#include <span>

#include "plywise/player.hpp"

namespace plywise::detail {

class UciInfo {
 public:
  /// The words of one line, in UCI or UCCI. What cannot be understood is passed over.
  void read(std::span<const std::string_view> words);

  /// In the engine's own spelling.
  [[nodiscard]] const std::vector<std::string>& pv() const { return pv_; }

  /// `line` begins with the move played, and is the legal part of pv() if that does too.
  [[nodiscard]] BestMove answer(const Game& game, const std::vector<std::string>& line) const;

 private:
  int depth_ = 0;
  std::uint64_t nodes_ = 0;
  std::optional<int> score_;
  std::vector<std::string> pv_;
};

}  // namespace plywise::detail
