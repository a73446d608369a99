#pragma once

#include <map>
#include <string>
#include <string_view>

#include "plywise/game.hpp"

namespace plywise::views {

/// Text made safe between tags and in quoted attributes.
std::string escaped(std::string_view text);

enum class Shade : std::uint8_t { none, last_move, good, bad };

struct Mark {
  std::string text;
  Shade shade = Shade::none;
};

/// `marks` are by the names of squares. `width` is in CSS pixels.
std::string marked_board(const Game& game, const std::map<std::string, Mark>& marks, int width);

/// For a game without a board.
std::string position_html(std::string_view position);

}  // namespace plywise::views
