#include <algorithm>

#include "games/xiangqi/endings/answers.hpp"
#include "games/xiangqi/engine/amounts.hpp"
#include "games/xiangqi/engine/evaluation.hpp"
#include "games/xiangqi/engine/mate_search.hpp"
#include "games/xiangqi/records/formats.hpp"
#include "games/xiangqi/state.hpp"

namespace plywise::xiangqi {
namespace {

constexpr search::Levels levels{{
    {2, 300, 10},
    {1, 530},
    {2, 340},
    {3, 255},
    {4, 205},
    {5, 165},
    {6, 120},
    {7, 88},
    {9, 74},
    {search::deepest_ply, 0},
}};

std::vector<plywise::Square> one_of_each_piece() {
  const std::vector<plywise::Square> squares = start("xiangqi", {})->board().squares;
  std::vector<plywise::Square> pieces;
  for (const char letter : std::string_view("KABNRCPkabnrcp"))
    pieces.push_back(*std::ranges::find(squares, std::string(1, letter), &plywise::Square::piece));
  return pieces;
}

std::string fen_of_squares(std::string squares) {
  std::ranges::replace(squares, '.', '1');
  for (std::size_t at = squares.size() - file_count; at > 0; at -= file_count)
    squares.insert(at, "/");
  return squares;
}

}  // namespace

const detail::Descriptor& descriptor() {
  static const detail::Descriptor described{
      .family = "xiangqi",
      .names = {"xiangqi"},
      .start = start,
      .engine = {.levels = levels,
                 .ratings = {100, 520, 940, 1250, 1620, 1940, 2310, 2630, 3000, 3600},
                 .parameters = search::parameters_of<Amounts>,
                 .check_weights =
                     [](const nn::Weights& weights) { static_cast<void>(Evaluation(weights)); }},
      .endings = &endings,
      .find_mate =
          [](const Game& game, const search::MateRequest& request) {
            return find_mate(position_of(game), request);
          },
      .protocols = {"uci", "ucci"},
      .record_formats = {&formats::wxf, &formats::pgn, &formats::xqf, &formats::dhtmlxq,
                         &formats::ccbridge},
      .move_lists = &formats::lists_of_xiangqi_moves,
      .pieces = one_of_each_piece,
      .position_of_squares = fen_of_squares,
  };
  return described;
}

}  // namespace plywise::xiangqi
