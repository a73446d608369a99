// The first steps of reading a board: plain characters, then the ways to see them as rows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plywise {

/// The text in lower-case ASCII with `\n` line ends. Emoji become marks, and a list in a
/// programming language loses its brackets and quotes. Throws InputError for a stray character.
std::string plain_board_text(std::string_view text);

using Rows = std::vector<std::string_view>;

/// The rows as written, then with more and more left out: empty lines, blank lines, ruled lines.
/// A row of spaces or dashes may be cells, so the caller takes the first that fits its board.
std::vector<Rows> possible_rows(std::string_view plain_text);

}  // namespace plywise
