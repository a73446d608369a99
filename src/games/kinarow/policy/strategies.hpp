// Files, programs and functions as players of k in a row.
#pragma once

#include "games/kinarow/knowledge.hpp"
#include "games/kinarow/policy/reading.hpp"
#include "players/outside_player.hpp"

namespace plywise::kinarow {

/// The knowledge and the meter's memory must outlive the result.
Strategy outside_strategy(const detail::PlayerSpec& spec, const Knowledge& knowledge, Meter& meter);

/// For a policy that is read whole, once for each size of board.
Strategy stored_strategy(const detail::PlayerSpec& spec, const Geometry& geometry, Meter& meter);

/// The board as the player is shown it: in its own colours, and in its coding if it has one.
class Presenter {
 public:
  explicit Presenter(const formats::Reading& reading);

  void write(const Position& position, std::span<double> cells) const;

 private:
  Side starts_;
  bool relative_ = false;
  std::array<double, 3> numbers_{1, -1, 0};  // X, O, empty
};

/// "the board xo....... (X to move)"
std::string board_phrase(const Position& position);

}  // namespace plywise::kinarow
