// A game of Xiangqi from the tags and moves of PGN, or of the formats that resemble it.
#pragma once

#include <array>

#include "games/xiangqi/records/formats.hpp"
#include "games/xiangqi/records/pgn_tokens.hpp"

namespace plywise::formats {

/// PGN's names and ours.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> pgn_tag_names{{
    {"Event", "event"},
    {"Round", "round"},
    {"Date", "date"},
    {"Red", "first"},
    {"White", "first"},
    {"Black", "second"},
    {"Termination", "reason"},
    {"ASide", "a_side"},
    {"OpeningPlies", "opening_plies"},
    {"Forfeit", "forfeit"},
}};

/// Each call throws InputError.
class PgnReader {
 public:
  explicit PgnReader(const RecordSink& sink) : sink_(sink) {}

  void add_tag(std::string_view name, std::string_view value);
  /// Lines such as `红方: ...` become tags, and any other is passed over.
  void add_heading(std::string_view text);
  /// Adds the tokens, and gives the game.
  Record read(std::span<const PgnToken> tokens);

 private:
  using Line = std::vector<RecordedMove>;

  void take(std::string_view token);
  bool take_number(std::string_view token);
  void add_game(std::string_view name);
  void add_word(std::string_view word);
  void add_prose(std::string_view text, bool is_last);
  void add_comment(std::string text);
  void open();
  void close();

  const RecordSink& sink_;
  Record record_{"xiangqi"};
  /// Holds the result alone, so that it need not be looked for among the tags.
  Record result_;
  std::vector<Line> open_{1};
  std::string leading_comment_;
  std::optional<std::int64_t> last_number_;
  bool awaits_move_ = false;
};

}  // namespace plywise::formats
