#include <fmt/format.h>

#include <array>

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "cli/text_view.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

constexpr int usual_depth = 12;

/// Openings and middle games, on every rule and on boards large and small.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> positions{{
    {"gomoku", "h8 h9 j10"},
    {"gomoku", "d4 e6 f4 e4 e5 f6 d6 c7"},
    {"gomoku", "h8 i9 i7 g9 h9 h10 f8 g8 g7 i11 j12 i10"},
    {"gomoku:20", "k11 l12 m11 l11 l10 j12 k12 m13"},
    {"standard", "l12 k11 k10 j11 l11 l10 j9 m12 i8 h7"},
    {"renju", "h8 i9 g10 h9 g9 g8 i10 h10"},
    {"renju", "h8 h9 i10 i9 g9 f10 g8 g10 h10"},
    {"mnk:8,8,5", "27 36 28 35"},
    {"xiangqi", "h2e2 h9g7 h0g2 i9h9"},
    {"xiangqi", "c3c4 b7c7 h2e2 c9e7 b0a2 h9g7 a0b0 i9i8 h0g2 i8d8 i0h0 d8d4"},
}};

ExitStatus run_bench(const Arguments& arguments) {
  const Context context(arguments);
  const BestOptions options{.depth =
                                arguments.small_number("--depth", 1, 100).value_or(usual_depth)};
  std::uint64_t nodes = 0;
  const auto start = std::chrono::steady_clock::now();
  for (const auto& [name, moves] : positions) {
    Game game(name);
    if (arguments.has("--game") && game.name() != context.game.name()) continue;
    game.play(moves);
    nodes += best(game, Player("engine"), options, context.budget).nodes;
    stop_if_interrupted();
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  const auto speed = static_cast<std::uint64_t>(static_cast<double>(nodes) / spent.count());
  print(context.json ? views::bench_json(nodes, speed)
                     : fmt::format("{} nodes, {} nodes a second\n", nodes, speed));
  return done;
}

}  // namespace

Command bench_command() {
  return {"bench",
          "The engine's node signature and speed, on fixed positions",
          {{"--depth", "N", fmt::format("By default {}", usual_depth)}},
          {"bench"},
          run_bench,
          false,
          position_flags + drawing_flags + "--seed"};
}

}  // namespace plywise::cli
