// What the referee needs to write its own records.
#pragma once

#include <span>

#include "plywise/game.hpp"
#include "plywise/record.hpp"

namespace plywise::detail {

/// Throws InputError for a game that could not be read back by its name.
void check_has_records(const Game& game);

Record record_of(const Game& game);

/// One game, as text that can be added to the end of an `.sgf` or `.pgn` file, or else of JSON
/// Lines.
std::string journal_text(const Record& record, std::string_view extension);

std::string shard_bytes(std::span<const Record> records);

}  // namespace plywise::detail
