#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/records/formats.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/xiangqi/rules/fen.hpp"
#include "games/xiangqi/rules/notation.hpp"

namespace plywise::formats {
namespace {

void add_offsets(Record& record, const gomoku::Variant& variant, std::string_view line) {
  const auto numbers = words(line, ",;\t ");
  for (std::size_t index = 0; index < numbers.size(); index += 2) {
    const auto coordinate = [&](std::size_t place, int side) {
      const auto offset = place < numbers.size() ? read_integer(numbers[place]) : std::nullopt;
      if (offset && *offset >= -(side / 2) && *offset < side - side / 2)
        return static_cast<int>(*offset) + side / 2;
      throw InputError(fmt::format("move {} of {} is not x,y from the centre of {}", index / 2 + 1,
                                   quote(line), record.game));
    };
    const gomoku::Point point =
        gomoku::point_at(coordinate(index, variant.width), coordinate(index + 1, variant.height));
    record.moves.push_back({gomoku::name_of(variant, point)});
  }
}

Record xiangqi_game(std::string_view line) {
  Record record{"xiangqi"};
  for (const std::string_view word : {"position ", "fen "}) {  // as UCI has them
    if (line.starts_with(word)) line.remove_prefix(word.size());
  }
  if (line.starts_with("startpos") || line.find('/') != std::string_view::npos) {
    const auto moves = line.find(" moves");
    if (line.substr(0, moves) != "startpos") record.position = line.substr(0, moves);
    line = moves == std::string_view::npos ? "" : line.substr(moves + 6);
  }
  for (const std::string_view move : xiangqi::split_moves(line))
    record.moves.push_back({std::string(move)});
  return record;
}

Record listed_game(std::string_view line, const RecordSink& sink) {
  constexpr std::size_t longest_line = 65536;
  if (line.size() > longest_line)
    throw InputError(fmt::format("its line is longer than the limit of {} bytes", longest_line));
  // `e4` and a lone `h2e2` could be either game's, and are taken for Gomoku's points.
  const bool is_long = line.size() > 4 && line.find_first_of(" \t,") >= 4;
  const bool looks_chinese = line.find('/') != std::string_view::npos ||
                             line.starts_with("position ") || (is_long && is_xiangqi_move(line));
  if (sink.game ? lower_case(*sink.game) == "xiangqi" : looks_chinese) return xiangqi_game(line);
  const bool is_numbers = line.find_first_not_of("0123456789-,;\t ") == std::string_view::npos;
  if (is_numbers && !sink.game)
    throw InputError("its moves are numbers, so name the game with --game");
  Record record{sink.game.value_or("gomoku")};
  if (const auto variant = gomoku::read_variant(record.game); variant && is_numbers) {
    add_offsets(record, *variant, line);
  } else {
    for (const std::string_view move : gomoku::split_moves(line))
      record.moves.push_back({std::string(move)});
  }
  return record;
}

/// A spreadsheet's error in place of a move is no comment.
std::size_t start_of_comment(std::string_view line) {
  const auto mark = line.find('#');
  if (mark == nowhere) return mark;
  const auto is_there = [&](std::string_view error) {
    return line.substr(mark).starts_with(error);
  };
  const std::array errors{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(errors, is_there) ? nowhere : mark;
}

std::string_view take_list(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  return line;
}

}  // namespace

bool is_xiangqi_move(std::string_view text) {
  const auto moves = xiangqi::split_moves(text.substr(0, 64));
  try {
    return !moves.empty() &&
           xiangqi::read_move(xiangqi::read_fen(xiangqi::start_fen), moves.front()) != 0;
  } catch (const InputError&) {
    return false;
  }
}

void read_move_lists(TextStream& text, const RecordSink& sink) {
  for (auto line = text.take(take_list); !line.empty(); line = text.take(take_list)) {
    const std::size_t mark = start_of_comment(line);
    std::string plain = with_plain_blanks(line.substr(0, mark));
    std::ranges::replace(plain, '"', ' ');
    const std::string_view moves = trim(plain);
    if (moves.find_first_not_of(",;\t ") == nowhere) continue;  // or a spreadsheet's empty row
    const auto read = [&] {
      Record record = listed_game(moves, sink);
      if (mark != nowhere) record.comment = trim(line.substr(mark + 1));
      return record;
    };
    if (!sink.take(read)) return;
  }
}

std::string move_list_text(const Record& record) {
  if (record.moves.empty()) throw InputError("a list of moves cannot hold a game without any");
  std::string text;
  for (const RecordedMove& move : record.moves) text += move.move + ' ';
  text.back() = '\n';
  return text;
}

}  // namespace plywise::formats
