#include "views/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "games/state.hpp"
#include "plywise/report.hpp"
#include "views/words.hpp"

namespace plywise {
namespace views {
namespace {

constexpr int cell_side = 40;

std::string stone(Side owner, int x, int y) {
  if (owner == Side::second) {
    return fmt::format(
        R"(<circle cx="{}" cy="{}" r="11" fill="none" stroke="#d9651f" stroke-width="4"/>)",
        x + cell_side / 2, y + cell_side / 2);
  }
  return fmt::format(
      R"(<path d="M{} {}l20 20m0 -20l-20 20" stroke="#2f7fd6" stroke-width="4" stroke-linecap="round"/>)",
      x + 10, y + 10);
}

std::string square_svg(const Square& square, const Mark& mark, int x, int y) {
  constexpr std::array fills{"none", "#e0b000", "#22a35a", "#e03c3c"};
  std::string svg = fmt::format(
      R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" fill-opacity=".25" stroke="#8a8f98"/>)",
      x, y, cell_side, fills.at(static_cast<std::size_t>(mark.shade)));
  if (!square.character.empty()) {
    return svg +
           fmt::format(
               R"(<text x="{}" y="{}" dy=".35em" font-size="28" text-anchor="middle" fill="{}">{}</text>)",
               x + cell_side / 2, y + cell_side / 2,
               square.owner == Side::first ? "#d03030" : "currentColor", square.character);
  }
  if (square.owner) return svg + stone(*square.owner, x, y);
  if (mark.text.empty()) return svg;
  const std::size_t size = std::clamp<std::size_t>(60 / mark.text.size(), 6, 16);
  return svg +
         fmt::format(
             R"(<text x="{}" y="{}" dy=".35em" font-size="{}" text-anchor="middle" fill="currentColor">{}</text>)",
             x + cell_side / 2, y + cell_side / 2, size, escaped(mark.text));
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const char c = text.front();
    if (length == 0 || (static_cast<unsigned char>(c) < ' ' && c != '\n')) {
      safe += "\uFFFD";
    } else if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
      safe += fmt::format("&#{};", int{c});
    } else {
      safe += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

std::string position_html(std::string_view position) {
  return fmt::format(R"(<pre style="white-space:pre-wrap;overflow-wrap:anywhere">{}</pre>)",
                     escaped(position));
}

std::string marked_board(const Game& game, const std::map<std::string, Mark>& marks, int width) {
  const Board board = game.board();
  if (board.squares.empty()) return position_html(game.position());
  const auto outcome = game.outcome();
  std::string svg = fmt::format(
      R"(<svg role="img" aria-label="{}, {}" width="{}" viewBox="-1 -1 {} {}" font-family="sans-serif">)",
      escaped(game.position()), escaped(status(game)), width, board.width * cell_side + 2,
      board.height * cell_side + 2);
  const auto placed = detail::by_square(game, marks);
  int index = 0;
  for (const Square& square : board.squares) {
    const auto found = placed.find(square.name);
    Mark mark = found == placed.end() ? Mark{} : found->second;
    if (outcome && std::count(outcome->line.begin(), outcome->line.end(), square.name) > 0)
      mark.shade = Shade::last_move;
    svg +=
        square_svg(square, mark, index % board.width * cell_side, index / board.width * cell_side);
    ++index;
  }
  return svg + "</svg>";
}

}  // namespace views

std::string board_svg(const Game& game, const std::map<std::string, std::string>& labels) {
  std::map<std::string, views::Mark> marks;
  for (const auto& [name, text] : labels) marks[name] = {text};
  return views::marked_board(game, marks, std::min(56 * game.board().width, 560));
}

}  // namespace plywise
