// Written by train/fit_gomoku.py, from the engine's own games.
#pragma once

#include "engines/gomoku/weights.hpp"

namespace plywise::gomoku {

/// The worth of having the move.
constexpr int tempo = 5;

// clang-format off
constexpr std::array<PointWeights, pair_count> pair_weights{{
    {0, 0, -53, -54},  // dead, dead
    {0, 0, 0, 0},  // foul, dead
    {0, 0, 0, 0},  // foul, foul
    {0, 0, -48, -45},  // closed_one, dead
    {0, 0, 0, 0},  // closed_one, foul
    {0, 0, -45, -42},  // closed_one, closed_one
    {0, 0, -47, -42},  // one, dead
    {0, 0, 0, 0},  // one, foul
    {0, 0, -35, -38},  // one, closed_one
    {0, 0, -42, -45},  // one, one
    {1, -1, -40, -37},  // closed_two, dead
    {0, 0, 0, 0},  // closed_two, foul
    {-10, -7, -38, -37},  // closed_two, closed_one
    {2, -3, -43, -42},  // closed_two, one
    {1, 6, -39, -37},  // closed_two, closed_two
    {3, -1, -30, -25},  // two, dead
    {0, 0, 0, 0},  // two, foul
    {3, 0, -30, -32},  // two, closed_one
    {11, 2, -30, -36},  // two, one
    {7, 14, -23, -21},  // two, closed_two
    {22, 29, -4, -20},  // two, two
    {13, 2, -26, -20},  // wide_two, dead
    {0, 0, 0, 0},  // wide_two, foul
    {0, -16, -30, -35},  // wide_two, closed_one
    {9, 2, -11, -24},  // wide_two, one
    {35, 37, -11, -21},  // wide_two, closed_two
    {39, 49, 11, -14},  // wide_two, two
    {84, 81, 39, 7},  // wide_two, wide_two
    {5, 4, -12, -13},  // widest_two, dead
    {0, 0, 0, 0},  // widest_two, foul
    {13, 6, -16, -20},  // widest_two, closed_one
    {-13, -12, 4, -8},  // widest_two, one
    {9, 25, -1, -14},  // widest_two, closed_two
    {12, 34, 21, 3},  // widest_two, two
    {82, 108, 34, 8},  // widest_two, wide_two
    {81, 86, 41, 22},  // widest_two, widest_two
    {6, 5, -21, -15},  // closed_three, dead
    {0, 0, 0, 0},  // closed_three, foul
    {6, -1, -19, -21},  // closed_three, closed_one
    {23, 19, -9, -18},  // closed_three, one
    {20, 17, -6, -10},  // closed_three, closed_two
    {50, 53, 26, 2},  // closed_three, two
    {72, 79, 31, 12},  // closed_three, wide_two
    {76, 110, 37, 12},  // closed_three, widest_two
    {51, 40, 27, 22},  // closed_three, closed_three
    {20, 25, 3, 8},  // three, dead
    {0, 0, 0, 0},  // three, foul
    {39, 54, -9, -9},  // three, closed_one
    {73, 67, 32, 18},  // three, one
    {21, 49, 38, 26},  // three, closed_two
    {58, 104, 87, 43},  // three, two
    {77, 144, 103, 49},  // three, wide_two
    {31, 92, 89, 47},  // three, widest_two
    {19, 81, 72, 52},  // three, closed_three
    {-12, 102, 144, 67},  // three, three
    {50, 35, 23, 24},  // wide_three, dead
    {0, 0, 0, 0},  // wide_three, foul
    {-6, -37, 11, 6},  // wide_three, closed_one
    {87, 57, 64, 54},  // wide_three, one
    {27, 46, 56, 43},  // wide_three, closed_two
    {-7, 81, 99, 72},  // wide_three, two
    {123, 183, 111, 70},  // wide_three, wide_two
    {129, 178, 98, 73},  // wide_three, widest_two
    {43, 131, 85, 61},  // wide_three, closed_three
    {-78, 21, 126, 49},  // wide_three, three
    {-26, 53, 80, 24},  // wide_three, wide_three
    {30, 35, 18, 16},  // four, dead
    {0, 0, 0, 0},  // four, foul
    {75, 91, 7, 5},  // four, closed_one
    {133, 132, 62, 41},  // four, one
    {104, 104, 42, 44},  // four, closed_two
    {150, 176, 64, 69},  // four, two
    {166, 203, 77, 85},  // four, wide_two
    {98, 136, 69, 79},  // four, widest_two
    {185, 192, 67, 79},  // four, closed_three
    {5, 298, 307, 127},  // four, three
    {6, 182, 239, 99},  // four, wide_three
    {0, 70, 0, 58},  // four, four
    {0, 236, 0, 71},  // open_four, dead
    {0, 0, 0, 0},  // open_four, foul
    {0, 180, 0, 44},  // open_four, closed_one
    {0, 256, 0, 105},  // open_four, one
    {0, 258, 0, 94},  // open_four, closed_two
    {0, 150, 0, 111},  // open_four, two
    {0, 158, 0, 114},  // open_four, wide_two
    {0, 133, 0, 101},  // open_four, widest_two
    {0, 152, 0, 98},  // open_four, closed_three
    {0, 30, 0, 73},  // open_four, three
    {0, 14, 0, -14},  // open_four, wide_three
    {0, 7, 0, 0},  // open_four, four
    {0, 2, 0, 6},  // open_four, open_four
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
