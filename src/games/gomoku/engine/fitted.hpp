// Written by train/fit_gomoku.py, from the engine's own games.
#pragma once

#include "games/gomoku/engine/weights.hpp"

namespace plywise::gomoku {

/// The worth of having the move.
constexpr int tempo = 11;

// clang-format off
constexpr std::array<PointWeights, pair_count> pair_weights{{
    {0, 0, -50, -48},  // dead, dead
    {0, 0, 0, 0},  // foul, dead
    {0, 0, 0, 0},  // foul, foul
    {0, 0, -53, -44},  // closed_one, dead
    {0, 0, 0, 0},  // closed_one, foul
    {0, 0, -53, -45},  // closed_one, closed_one
    {0, 0, -53, -45},  // one, dead
    {0, 0, 0, 0},  // one, foul
    {0, 0, -41, -35},  // one, closed_one
    {0, 0, -46, -47},  // one, one
    {3, 1, -39, -41},  // closed_two, dead
    {0, 0, 0, 0},  // closed_two, foul
    {-5, 0, -38, -41},  // closed_two, closed_one
    {6, 0, -40, -43},  // closed_two, one
    {8, 14, -36, -44},  // closed_two, closed_two
    {8, 2, -29, -33},  // two, dead
    {0, 0, 0, 0},  // two, foul
    {-6, -7, -29, -32},  // two, closed_one
    {9, 0, -26, -34},  // two, one
    {8, 12, -22, -35},  // two, closed_two
    {10, 14, -9, -26},  // two, two
    {19, 8, -25, -24},  // wide_two, dead
    {0, 0, 0, 0},  // wide_two, foul
    {21, -3, -29, -34},  // wide_two, closed_one
    {19, 13, -7, -25},  // wide_two, one
    {23, 30, -14, -26},  // wide_two, closed_two
    {55, 58, 9, -22},  // wide_two, two
    {32, 29, 21, -8},  // wide_two, wide_two
    {18, 8, -10, -16},  // widest_two, dead
    {0, 0, 0, 0},  // widest_two, foul
    {12, 0, -12, -14},  // widest_two, closed_one
    {-2, 0, 15, -14},  // widest_two, one
    {35, 32, 3, -17},  // widest_two, closed_two
    {56, 54, 19, -11},  // widest_two, two
    {74, 91, 24, -5},  // widest_two, wide_two
    {47, 45, 28, -4},  // widest_two, widest_two
    {9, 5, -18, -22},  // closed_three, dead
    {0, 0, 0, 0},  // closed_three, foul
    {27, 27, -19, -23},  // closed_three, closed_one
    {31, 24, 2, -17},  // closed_three, one
    {39, 32, -1, -20},  // closed_three, closed_two
    {59, 76, 17, -4},  // closed_three, two
    {107, 114, 29, 3},  // closed_three, wide_two
    {77, 100, 32, 13},  // closed_three, widest_two
    {74, 83, 27, 5},  // closed_three, closed_three
    {41, 42, -2, 4},  // three, dead
    {0, 0, 0, 0},  // three, foul
    {63, 61, -6, -6},  // three, closed_one
    {101, 84, 35, 18},  // three, one
    {36, 78, 32, 14},  // three, closed_two
    {83, 153, 66, 32},  // three, two
    {118, 200, 90, 41},  // three, wide_two
    {90, 181, 79, 40},  // three, widest_two
    {60, 142, 60, 40},  // three, closed_three
    {-70, 217, 158, 74},  // three, three
    {54, 35, 28, 23},  // wide_three, dead
    {0, 0, 0, 0},  // wide_three, foul
    {16, -37, 24, 12},  // wide_three, closed_one
    {123, 87, 83, 59},  // wide_three, one
    {84, 113, 54, 45},  // wide_three, closed_two
    {66, 151, 88, 64},  // wide_three, two
    {203, 310, 93, 64},  // wide_three, wide_two
    {205, 272, 85, 70},  // wide_three, widest_two
    {84, 217, 64, 58},  // wide_three, closed_three
    {-238, 117, 112, 59},  // wide_three, three
    {-79, 96, 75, 31},  // wide_three, wide_three
    {33, 36, 9, 16},  // four, dead
    {0, 0, 0, 0},  // four, foul
    {123, 141, 0, 5},  // four, closed_one
    {173, 146, 40, 49},  // four, one
    {177, 168, 31, 43},  // four, closed_two
    {290, 315, 58, 65},  // four, two
    {350, 406, 72, 79},  // four, wide_two
    {271, 334, 65, 74},  // four, widest_two
    {268, 270, 64, 62},  // four, closed_three
    {21, 734, 337, 141},  // four, three
    {10, 536, 277, 110},  // four, wide_three
    {0, 173, 0, 46},  // four, four
    {0, 381, 0, 64},  // open_four, dead
    {0, 0, 0, 0},  // open_four, foul
    {0, 295, 0, 39},  // open_four, closed_one
    {0, 334, 0, 110},  // open_four, one
    {0, 424, 0, 101},  // open_four, closed_two
    {0, 363, 0, 118},  // open_four, two
    {0, 436, 0, 125},  // open_four, wide_two
    {0, 350, 0, 115},  // open_four, widest_two
    {0, 339, 0, 90},  // open_four, closed_three
    {0, 43, 0, 39},  // open_four, three
    {0, 4, 0, -12},  // open_four, wide_three
    {0, 19, 0, -48},  // open_four, four
    {0, -2, 0, -2},  // open_four, open_four
    {0, 0, 0, 0},  // five, dead
    {0, 0, 0, 0},  // five, foul
    {0, 0, 0, 0},  // five, closed_one
    {0, 0, 0, 0},  // five, one
    {0, 0, 0, 0},  // five, closed_two
    {0, 0, 0, 0},  // five, two
    {0, 0, 0, 0},  // five, wide_two
    {0, 0, 0, 0},  // five, widest_two
    {0, 0, 0, 0},  // five, closed_three
    {0, 0, 0, 0},  // five, three
    {0, 0, 0, 0},  // five, wide_three
    {0, 0, 0, 0},  // five, four
    {0, 0, 0, 0},  // five, open_four
    {0, 0, 0, 0},  // five, five
}};
// clang-format on

}  // namespace plywise::gomoku
