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

struct SgfText {
  std::string_view before;
  /// Empty if there is none, and all that is left if it does not end.
  std::string_view game;
};

bool starts_sgf_game(std::string_view text);

/// Takes the next game off the front.
SgfText take_sgf_game(std::string_view& text);

/// Throws InputError.
SgfTree parse_sgf_game(std::string_view text);

/// The properties as they follow a `;`.
std::string sgf_properties(const Tags& properties);

}  // namespace plywise::formats
