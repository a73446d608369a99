#include "protocols/uci_go.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.hpp"

namespace plywise::protocols {

using std::chrono::milliseconds;

namespace {

std::map<std::string_view, std::int64_t> numbers_in(std::span<const std::string_view> words) {
  const std::set<std::string_view> numbered{"wtime",     "btime", "winc",  "binc",
                                            "movestogo", "depth", "nodes", "mate",
                                            "movetime",  "perft", "time",  "increment"};
  std::map<std::string_view, std::int64_t> numbers;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (!numbered.contains(word)) continue;
    const std::string_view value = index + 1 < words.size() ? words[index + 1] : "";
    const auto number = read_integer(value);
    if (!number && value != "infinite")
      throw InputError(fmt::format("{} needs a whole number, not {}", word, quote(value)));
    if (number)
      numbers[word] = std::clamp<std::int64_t>(*number, 0, word == "nodes" ? INT64_MAX : INT32_MAX);
  }
  return numbers;
}

}  // namespace

Go::Go(std::span<const std::string_view> words, const Game& game, const UciSettings& settings)
    : ponders(std::ranges::count(words, "ponder") > 0),
      offers_draw(std::ranges::count(words, "draw") > 0),
      is_endless(std::ranges::count(words, "infinite") > 0) {
  for (const std::string& move : game.legal_moves()) {
    if (std::ranges::count(words, move) > 0) options.only.push_back(move);  // after `searchmoves`
  }
  if (options.only.empty() && !game.legal_moves().empty()) {
    const auto list = std::ranges::find(words, "searchmoves");
    if (list != words.end() && list + 1 != words.end() && std::ranges::any_of(list[1], is_digit))
      throw InputError(fmt::format("none of the searchmoves is legal, such as {}", quote(list[1])));
  }
  auto numbers = numbers_in(words);
  const auto small = [&](std::string_view name, int most) {
    return static_cast<int>(std::clamp<std::int64_t>(numbers[name], 1, most));
  };
  const auto usable = [&](milliseconds time) {
    return time - std::min(settings.overhead, time / 2);
  };
  if (numbers.contains("perft")) perft = small("perft", 64);
  if (numbers.contains("mate")) {
    options.mate_within = 2 * small("mate", 250) - 1;
    options.depth = 4 * small("mate", 250);
  }
  if (numbers.contains("depth")) options.depth = small("depth", 1000);
  if (numbers.contains("nodes"))
    nodes = static_cast<std::uint64_t>(std::max<std::int64_t>(numbers["nodes"], 1));
  if (numbers.contains("movetime")) move_time = usable(milliseconds(numbers["movetime"]));
  const bool is_red = game.to_move() == Side::first;
  if (const auto left = numbers.find(is_red ? "wtime" : "btime"); left != numbers.end()) {
    options.clock =
        Clock{usable(milliseconds(left->second)), milliseconds(numbers[is_red ? "winc" : "binc"])};
  }
  if (numbers.contains("time"))
    options.clock =
        Clock{usable(numbers["time"] * settings.unit), numbers["increment"] * settings.unit};
  if (options.clock && numbers["movestogo"] > 0)
    options.clock->moves_to_go = small("movestogo", 1000);
  options.multipv = settings.lines;
  options.in_game = options.clock.has_value();
  is_endless = is_endless || (!options.clock && !options.depth && !nodes && !move_time);
}

}  // namespace plywise::protocols
