// A file with a position on each line. docs/positions.md lists the forms that a line may take.
#pragma once

#include <functional>

#include "plywise/game.hpp"

namespace plywise::detail {

struct PositionLine {
  /// From 1.
  std::uint64_t number;
  /// Nothing if the line could not be read, and `fault` then says why.
  std::optional<Game> game;
  std::string fault;
};

/// Gives `take` each line that is not blank or a comment, as soon as it has come. `-` is standard
/// input. Throws InputError if the file cannot be read, or is empty.
void read_position_file(const std::string& path, const std::string& game,
                        const std::optional<std::string>& coding,
                        const std::function<void(const PositionLine&)>& take);

}  // namespace plywise::detail
