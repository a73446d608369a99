#pragma once

#include "games/kinarow/policy/reading.hpp"

namespace plywise::formats {

/// Probabilities as whole weights over the legal moves. Each is read as the shortest decimal that
/// gives its floating-point value, so 0.1 is one tenth. The ratios are kept exactly if they need
/// no denominator above 2^32. Otherwise they are rounded to 18 places, though never to zero: each
/// board's own large denominator would make the exact answer thousands of digits long.
Picked weigh(const CellValues& probabilities, kinarow::Mask legal);

}  // namespace plywise::formats
