#pragma once

#include <cstdint>
#include <vector>

namespace plywise::detail {

/// Positive probabilities as whole weights, or none if they are all alike. Each is read as the
/// shortest decimal that gives its floating-point value, so 0.1 is one tenth. The ratios are kept
/// exactly if they need no denominator above 2^32. Otherwise they are rounded to 18 places, though
/// never to zero: each board's own large denominator would make the exact answer thousands of
/// digits long.
std::vector<std::uint64_t> whole_weights(const std::vector<double>& probabilities);

}  // namespace plywise::detail
