#include "protocols/gomocup_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace plywise::protocols {

GomocupBoard::GomocupBoard(std::string_view size) {
  // Yixin-Board gives its width first, and yet each point's row first.
  const bool is_yixin = size.find(',') == std::string_view::npos;
  auto sides = split(size, ",");
  if (is_yixin && words(size, " \t").size() > 1) sides = words(size, " \t");
  if (is_yixin) std::reverse(sides.begin(), sides.end());
  if (sides.size() > 2) throw InputError(quote(size) + " is not a size");
  const Board board =
      Game(fmt::format("gomoku:{}x{}", trim(sides.front()), trim(sides.back()))).board();
  width_ = board.width;
  height_ = board.height;
}

GomocupBoard::Stone GomocupBoard::read_point(std::string_view text) const {
  const auto parts = split(text, ",");
  const std::int64_t x = read_integer(trim(parts.front())).value_or(-1);
  const std::int64_t y = read_integer(trim(parts.back())).value_or(-1);
  if (parts.size() != 2 || x < 0 || x >= width_ || y < 0 || y >= height_) {
    throw InputError(
        fmt::format("{} is not a point from 0,0 to {},{}", quote(text), width_ - 1, height_ - 1));
  }
  return {static_cast<int>(x), static_cast<int>(y), false};
}

std::vector<GomocupBoard::Stone>::const_iterator GomocupBoard::find(const Stone& place) const {
  return std::find_if(stones_.begin(), stones_.end(),
                      [&](const Stone& stone) { return stone.x == place.x && stone.y == place.y; });
}

void GomocupBoard::add(std::string_view point, bool is_own) {
  const Stone place = read_point(point);
  if (find(place) != stones_.end())
    throw InputError(fmt::format("{},{} is taken", place.x, place.y));
  stones_.push_back({place.x, place.y, is_own});
}

void GomocupBoard::add_field(std::string_view line) {
  const auto parts = split(line, ",");
  const std::string_view field = trim(parts.back());
  if (parts.size() != 3 || (field != "1" && field != "2"))
    throw InputError(quote(line) + " is not x,y,1 or x,y,2");
  add(line.substr(0, line.rfind(',')), field == "1");
}

void GomocupBoard::remove(std::string_view point) {
  const auto stone = find(read_point(point));
  if (stone == stones_.end()) throw InputError("there is no stone on " + quote(point));
  stones_.erase(stone);
}

int GomocupBoard::own_lead() const {
  int lead = 0;
  for (const Stone& stone : stones_) lead += stone.is_own ? 1 : -1;
  return lead;
}

std::string GomocupBoard::name(std::string_view rule) const {
  return fmt::format("{}:{}x{}", rule, width_, height_);
}

Game GomocupBoard::coloured(std::string_view rule, bool is_black, Side to_move) const {
  std::string marks(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_), '.');
  for (const Stone& stone : stones_) {
    const int index = stone.y * width_ + stone.x;
    marks[static_cast<std::size_t>(index)] = stone.is_own == is_black ? 'x' : 'o';
  }
  return Game(name(rule), {marks, to_move});
}

Game GomocupBoard::game(std::string_view rule) const {
  // The counts tell the colours, unless someone has passed.
  const int lead = own_lead();
  const bool is_black = lead == 0 || (lead != -1 && stones_.front().is_own);
  return coloured(rule, is_black, is_black ? Side::first : Side::second);
}

Game GomocupBoard::opening(std::string_view rule) const {
  Game game(name(rule));
  for (const Stone& stone : stones_)
    game.play(fmt::format("{}{}", static_cast<char>('a' + stone.x), height_ - stone.y));
  return game;
}

std::string GomocupBoard::forbidden_points() const {
  if (stones_.empty()) return "";
  const bool is_black = std::abs(own_lead()) == 1 ? own_lead() == 1 : stones_.front().is_own;
  std::string text;
  for (const std::string& move : coloured("renju", is_black, Side::first).forbidden_moves()) {
    const Stone place = read_point(point_of(move));
    text += fmt::format("{:02}{:02}", place.x, place.y);
  }
  return text;
}

std::vector<std::string> GomocupBoard::points() const {
  std::vector<std::string> all;
  all.reserve(stones_.size());
  for (const Stone& stone : stones_) all.push_back(fmt::format("{},{}", stone.x, stone.y));
  return all;
}

std::string GomocupBoard::spelled(std::string_view point) const {
  const Stone place = read_point(point);
  return fmt::format("{},{}", place.x, place.y);
}

std::string GomocupBoard::point_of(std::string_view move) const {
  return fmt::format("{},{}", move.front() - 'a', height_ - read_integer(move.substr(1)).value());
}

}  // namespace plywise::protocols
