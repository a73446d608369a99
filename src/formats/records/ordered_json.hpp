// JSON whose objects keep their order. The library looks through an object for each key that it
// adds, so these take time in proportion to the keys where its own calls take the square.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace plywise::formats {

using OrderedJson = nlohmann::ordered_json;

/// Adds a key to an object, whether or not it is there already.
OrderedJson& append_key(OrderedJson& object, std::string key);

/// A key that is repeated is kept each time. Throws InputError.
OrderedJson parse_in_order(std::string_view text);

}  // namespace plywise::formats
