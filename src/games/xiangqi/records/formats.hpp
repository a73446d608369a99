// The formats that hold Xiangqi. Everything here throws InputError.
#pragma once

#include "formats/records/formats.hpp"
#include "games/descriptor.hpp"

namespace plywise::formats {

extern const RecordFormat pgn;
extern const RecordFormat wxf;
extern const RecordFormat xqf;
extern const RecordFormat dhtmlxq;
/// These are only told, and refused by name.
extern const RecordFormat ccbridge;
/// As moves, perhaps after a FEN.
extern const detail::MoveLists lists_of_xiangqi_moves;

/// Whether the first move of the text is one of Xiangqi's from its usual start.
bool is_xiangqi_move(std::string_view text);

void read_pgn(TextStream& text, const RecordSink& sink);
/// Not if PGN would take its name for something else.
bool pgn_holds(std::string_view tag);
bool is_pgn_mark(std::string_view text);
std::string pgn_text(const Record& record, std::string_view notation);
void read_wxf(TextStream& text, const RecordSink& sink);
void read_xqf(std::string_view bytes, const RecordSink& sink);
void read_dhtmlxq(TextStream& text, const RecordSink& sink);

}  // namespace plywise::formats
