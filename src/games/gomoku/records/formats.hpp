// The formats that hold Gomoku and Renju. Everything here throws InputError.
#pragma once

#include "formats/records/formats.hpp"
#include "games/descriptor.hpp"
#include "games/gomoku/rules/position.hpp"

namespace plywise::formats {

extern const RecordFormat sgf;
extern const RecordFormat psq;
extern const RecordFormat rif;
extern const RecordFormat renlib;
/// As points, or as Gomocup's offsets from the centre.
extern const detail::MoveLists lists_of_points;

/// The rule that the user named, or else the file's, on the file's size of board.
gomoku::Variant variant_to_read(gomoku::Variant in_file, const RecordSink& sink);
/// The record's board, or an InputError that says that `format` holds only Gomoku and Renju.
gomoku::Variant variant_of(const Record& record, std::string_view format);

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

}  // namespace plywise::formats
