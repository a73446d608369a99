// What WXF and Chinese notation say about a move, which is the same in other letters.
#pragma once

#include "games/xiangqi/rules/board.hpp"

namespace plywise::xiangqi {

struct Description {
  Description(const Board& board, Move move);

  Kind kind;
  /// From 1 at the mover's right.
  int file;
  /// `+` forward, `-` back or `=` sideways; then the ranks moved along a file, or else the file
  /// reached.
  char action;
  int amount;

  /// How many of its kind and side are on its file, and which it is, from 1 at the front.
  int stacked = 0;
  int place = 0;
  /// The same over every file that has several, from the mover's right.
  int all_stacked = 0;
  int all_place = 0;
};

}  // namespace plywise::xiangqi
