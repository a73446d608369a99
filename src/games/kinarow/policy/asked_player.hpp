// A player that can only be asked: it remembers the answers, and turns them into choices.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "games/kinarow/policy/reading.hpp"
#include "games/kinarow/solver/strategy.hpp"

namespace plywise::detail {

/// Fills in a value for each action of each position, which are all NaN at first.
using Answerer =
    std::function<void(std::span<const kinarow::Position>, std::span<double> values, Meter&)>;

kinarow::Strategy asked_strategy(const std::string& name, const formats::Reading& reading,
                                 const kinarow::Geometry& geometry, MemoryAccount& memory,
                                 Answerer answerer);

/// The board as the player is shown it: in its own colours, and in its coding if it has one.
class Presenter {
 public:
  explicit Presenter(const formats::Reading& reading);

  void write(const kinarow::Position& position, std::span<double> cells) const;

 private:
  Side starts_;
  bool relative_ = false;
  std::array<double, 3> numbers_{1, -1, 0};  // X, O, empty
};

/// "the board xo....... (X to move)"
std::string board_phrase(const kinarow::Position& position);

}  // namespace plywise::detail
