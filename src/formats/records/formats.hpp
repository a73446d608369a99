// The formats of game records. Readers check the syntax, and leave the moves to be checked by play.
// Everything here throws InputError.
#pragma once

#include <span>

#include "formats/records/text_stream.hpp"
#include "games/gomoku/rules/position.hpp"
#include "plywise/record.hpp"

namespace plywise::formats {

constexpr auto nowhere = std::string_view::npos;

constexpr int record_version = 1;
constexpr std::size_t largest_shard_mb = 256;
constexpr std::size_t deepest_variation = 500;

/// Reads one game's text. What it throws spoils that game alone.
using RecordMaker = std::function<Record()>;

struct RecordSink {
  /// The game that the user named.
  std::optional<std::string> game;
  /// Returns false once it has had enough.
  std::function<bool(const RecordMaker&)> take;
  std::optional<std::string> encoding;
  /// Names what is left out of the game that is being read, or that comes next.
  std::function<void(const std::string&)> warn;
  /// A line of that game must end early, for this cause. It throws if that spoils the game.
  std::function<void(const std::string& cause, bool is_variation)> cut;

  /// Warns of text that belongs to no game, unless it is mere punctuation.
  void pass_over(std::string_view text) const;

  /// The rule that the user named, or else the file's, on the file's size of board.
  [[nodiscard]] gomoku::Variant variant(gomoku::Variant in_file) const;
};

/// The file's name settles what its content leaves in doubt.
void read_any_format(const ByteSource& source, std::string_view name, const RecordSink& sink);

/// `first`, `second` or `draw` for such words as `1-0` and `红胜`, and empty for `*`.
std::optional<std::string_view> result_in(std::string_view words);

/// Sets the result from such words. Warns if they give none, or another than the record has.
void add_result(Record& record, std::string_view words, const RecordSink& sink);

/// Turns the words of a binary format into UTF-8, from `encoding` or else as they seem to be.
void decode_words(Record& record, const std::optional<std::string>& encoding);

InputError too_deep();

void read_sgf(TextStream& text, const RecordSink& sink);
/// What the first game says its text is encoded in.
std::optional<std::string> sgf_encoding(std::string_view bytes);
/// Whether a name is one of SGF's own, and whether SGF has any place for a tag of this name.
bool is_sgf_name(std::string_view name);
bool sgf_holds(std::string_view tag);
std::string sgf_text(const Record& record);

/// Where the heading begins, if that is in one of the first lines.
std::size_t start_of_psq(std::string_view text);
void read_psq(TextStream& text, const RecordSink& sink);
std::string psq_text(const Record& record);

/// The XML of the Renju International Federation's database.
void read_rif(TextStream& text, const RecordSink& sink);
constexpr std::string_view renlib_magic = "\xFFRenLib\xFF";
void read_renlib(std::string_view bytes, const RecordSink& sink);

void read_pgn(TextStream& text, const RecordSink& sink);
/// Not if PGN would take its name for something else.
bool pgn_holds(std::string_view tag);
bool is_pgn_mark(std::string_view text);
std::string pgn_text(const Record& record, std::string_view notation);
void read_wxf(TextStream& text, const RecordSink& sink);
void read_xqf(std::string_view bytes, const RecordSink& sink);
void read_dhtmlxq(TextStream& text, const RecordSink& sink);

void read_json_records(TextStream& text, const RecordSink& sink);
/// On one line, without its end.
std::string json_text(const Record& record);

/// A game a line, as its moves, a FEN, or Gomocup's offsets from the centre.
void read_move_lists(TextStream& text, const RecordSink& sink);
/// Whether the first move of the text is one of Xiangqi's from its usual start.
bool is_xiangqi_move(std::string_view text);
std::string move_list_text(const Record& record);

constexpr std::string_view shard_magic = "PLYSHARD";
void read_shard(std::string_view bytes, const RecordSink& sink);
/// The records must be of one game and one `event`, and start from the usual position.
std::string shard_bytes(std::span<const Record> records);

/// The record's board, or an InputError that says that `format` holds only Gomoku and Renju.
gomoku::Variant variant_of(const Record& record, std::string_view format);

}  // namespace plywise::formats
