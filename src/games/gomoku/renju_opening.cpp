#include "games/gomoku/renju_opening.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "core/wording.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/gomoku/state.hpp"

namespace plywise::gomoku {
namespace {

constexpr int centre = 7;

/// Some points, and all that the symmetries of a position make of them.
class Images {
 public:
  explicit Images(const Position& position)
      : position_(position), symmetries_(symmetries_of(position.variant(), position.grid())) {}

  void add(const std::string& name) {
    const Point point = read_move(position_, name);
    points_.insert(point);
    for (const int symmetry : symmetries_)
      points_.insert(image_of(position_.variant(), point, symmetry));
  }
  [[nodiscard]] bool has(const std::string& name) const {
    return points_.contains(read_move(position_, name));
  }

 private:
  const Position& position_;
  std::vector<int> symmetries_;
  std::set<Point> points_;
};

std::vector<std::string> points_unlike(const Game& game, const std::vector<std::string>& offered) {
  Images images(position_of(game));
  for (const std::string& point : offered) images.add(point);
  std::vector<std::string> points = game.legal_moves();
  std::erase_if(points, [&](const std::string& point) { return images.has(point); });
  return points;
}

/// The legal moves that are at most so far from the centre.
std::vector<std::string> central_points(const Game& game, int reach) {
  const Position& position = position_of(game);
  std::vector<std::string> names;
  for (const Point point : position.legal_moves()) {
    if (std::max(std::abs(column_of(point) - centre), std::abs(row_of(point) - centre)) <= reach)
      names.push_back(name_of(position.variant(), point));
  }
  return names;
}

bool names_taraguchi(std::string_view rule) {
  std::string name = replaced(lower_case(trim(rule)), "õ", "o");
  std::erase(name, '-');
  if (name == "taraguchi10") return true;
  if (name == "soosorv8" || name == "soosyrv8") return false;
  throw InputError(worded("unknown_opening_rule",
                          "an opening rule is soosorv8 or taraguchi10, not {}", quote(rule)));
}

}  // namespace

std::vector<std::string> distinct_points(const Game& game, const std::vector<std::string>& points) {
  Images images(position_of(game));
  std::vector<std::string> distinct;
  for (const std::string& point : points) {
    if (images.has(point)) continue;
    images.add(point);
    distinct.push_back(point);
  }
  return distinct;
}

RenjuOpening::RenjuOpening(const Game& start, std::string_view rule)
    : is_taraguchi_(names_taraguchi(rule)), now_{start} {
  const Game usual("renju");
  if (start.name() != usual.name() || start.position() != usual.position() ||
      start.to_move() != Side::first) {
    throw InputError(
        worded("opening_needs_renju", "{} is for renju, from the empty board", quote(rule)));
  }
}

int RenjuOpening::reach() const {
  return is_taraguchi_ || stones() < 3 ? static_cast<int>(stones()) : centre;
}

std::vector<std::string> RenjuOpening::choices() const {
  std::vector<std::string> found;
  switch (now_.stage) {
    case Stage::stone:
      return central_points(now_.game, reach());
    case Stage::swap:
      found = {"swap", "keep"};
      if (is_taraguchi_ && stones() == 4) found.emplace_back("offer");
      return found;
    case Stage::declare:
      while (found.size() < most_declared_fifths) found.push_back(std::to_string(found.size() + 1));
      return found;
    case Stage::offer:
      return points_unlike(now_.game, now_.offered);
    case Stage::pick:
      return now_.offered;
    default:
      return found;
  }
}

InputError RenjuOpening::refusal(const std::string& choice) const {
  if (now_.stage != Stage::stone && now_.stage != Stage::offer) {
    return InputError(worded("not_a_choice", "{} is not one of the choices now, which are {}",
                             quote(choice), fmt::to_string(fmt::join(choices(), ", "))));
  }
  if (read_move(position_of(now_.game), choice) == pass)
    return InputError(worded("pass_in_opening", "there is no passing in the opening"));
  if (now_.stage == Stage::offer) {
    return InputError(worded("symmetrical_fifth",
                             "{} is offered already, or is a mirror image of one that is", choice));
  }
  return InputError(worded("outside_centre", "stone {} must be within the central {}x{} points",
                           stones() + 1, 2 * reach() + 1, 2 * reach() + 1));
}

void RenjuOpening::turn_to(Stage stage) {
  now_.stage = stage;
  now_.seat = colour_of(now_.game.to_move());
}

void RenjuOpening::place(const std::string& point) {
  now_.game.play(point);
  if (now_.stage == Stage::pick) {
    now_.offered.clear();
    turn_to(Stage::done);
  } else if (is_taraguchi_ || stones() == 3) {
    turn_to(Stage::swap);
  } else if (stones() == 4) {
    now_.stage = Stage::declare;
  }
}

void RenjuOpening::choose(std::string_view choice) {
  const std::string chosen = lower_case(trim(choice));
  if (std::ranges::count(choices(), chosen) == 0) throw refusal(chosen);
  now_.made.push_back({chosen, now_.seat});
  if (now_.stage == Stage::declare) {
    now_.fifths = std::stoul(chosen);
    turn_to(Stage::swap);
  } else if (now_.stage == Stage::offer) {
    now_.offered.push_back(chosen);
    if (now_.offered.size() < now_.fifths) return;
    now_.stage = Stage::pick;
    now_.seat = other(now_.seat);
  } else if (now_.stage == Stage::swap) {
    if (chosen == "swap") now_.is_swapped = !now_.is_swapped;
    if (chosen == "offer") now_.fifths = taraguchi_fifths;
    const Stage next = stones() == 5 ? Stage::done : Stage::stone;
    turn_to(now_.fifths > 0 ? Stage::offer : next);
  } else {
    place(chosen);
  }
}

}  // namespace plywise::gomoku
