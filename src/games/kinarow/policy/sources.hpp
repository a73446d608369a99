// The formats that hold policies. Each reader adds to `rows`, and throws InputError.
#pragma once

#include <string>
#include <string_view>

#include "games/kinarow/policy/rows.hpp"

namespace plywise::formats {

constexpr std::size_t largest_policy_file = std::size_t{1} << 30U;

/// Any of the formats below, told apart by their content.
void read_policy_file(const std::string& path, Rows& rows);
void read_policy(std::string bytes, Rows& rows);

/// CSV, TSV and the like.
void read_delimited(std::string_view text, Rows& rows);

/// JSON or JSON Lines, with the NaN and Infinity that Python writes.
void read_json(std::string text, Rows& rows);
bool looks_like_json(std::string_view text);

/// What JSON could hold, but already in memory.
void read_tree(const Datum& tree, Rows& rows);

void read_npy(std::string_view bytes, Rows& rows);
void read_npz(std::string_view archive, Rows& rows);

}  // namespace plywise::formats
