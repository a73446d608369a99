// The syntax of SGF, as FF[4] gives it.
#pragma once

#include "plywise/record.hpp"

namespace plywise::formats {

/// A run of nodes and the ways on from it, the main line first. A property with several values
/// appears once for each.
struct SgfTree {
  std::vector<Tags> nodes;
  std::vector<SgfTree> branches;
};

/// Takes the text of the next game off the front, or all that is left if that game does not end.
std::optional<std::string_view> take_sgf_game(std::string_view& text);

/// Throws InputError.
SgfTree parse_sgf_game(std::string_view text);

/// The properties as they follow a `;`.
std::string sgf_properties(const Tags& properties);

}  // namespace plywise::formats
