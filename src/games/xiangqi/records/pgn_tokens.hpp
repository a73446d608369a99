// The syntax of PGN: where games, tags, comments and words begin and end.
#pragma once

#include <string_view>
#include <vector>

namespace plywise::formats {

/// Whether the text begins as `[Name "value"]` does.
bool is_pgn_tag(std::string_view text);
std::string_view pgn_tag_name(std::string_view tag);

struct PgnToken {
  std::string_view text;
  /// Lines of words among the moves, with no braces to mark them.
  bool is_prose = false;
};

struct PgnText {
  /// What stands above the game: its heading in plain lines, or the end of the game before.
  std::string_view before;
  /// Its tags, comments, brackets and words. There are none at the end of the text.
  std::vector<PgnToken> tokens;
};

/// Takes the next game off the front. Throws InputError.
PgnText take_pgn_game(std::string_view& text);

/// All of the text, as the moves of one game. Throws InputError.
std::vector<PgnToken> pgn_tokens(std::string_view text);

}  // namespace plywise::formats
