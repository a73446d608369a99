// Boards, tables and numbers as text for people.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "plywise/plywise.hpp"

namespace plywise::cli {

enum class Tone : std::uint8_t { plain, faint, good, fair, bad, first, second, winning };

struct Label {
  std::string text;
  Tone tone = Tone::plain;
};

/// By the name of the square. An empty square without one shows a dot.
using Labels = std::map<std::string, Label>;

/// Labels that name each legal move.
Labels move_labels(const Game& game);

std::string painted(const Label& label, bool colour);
std::string draw_board(const Game& game, const Labels& labels, bool colour);

/// Left-aligned columns. The first row is the heading.
std::string draw_table(const std::vector<std::vector<std::string>>& rows);

std::string side_name(Side side);

/// "X to move", "O has won (3 in a row)" and so on.
std::string status(const Game& game);

/// The game's name, its status and the board.
std::string heading(const Game& game, const Labels& labels, bool colour);

/// `1915/96 = 19.947916...`, or just `20`.
std::string exact_text(const Rational& number);

/// `191/192 = 99.47...%`
std::string chance_text(const Rational& chance);

std::string plies_text(int plies);
std::string joined(const std::vector<std::string>& items, std::string_view between = " ");

/// Writes a result to standard output.
void print(std::string_view text);

}  // namespace plywise::cli
