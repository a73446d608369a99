#include <fmt/format.h>

#include <cstdio>

#include <algorithm>
#include "cli/common_options.hpp"
#include "cli/solution_text.hpp"
#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "views/json_view.hpp"

namespace plywise::cli {
namespace {

constexpr std::string_view instructions =
    "Type a move as the board names it, or hint, undo, new or quit.\n";

/// One line of standard input, or nothing at its end.
std::optional<std::string> read_line() {
  constexpr std::size_t longest = 200;
  stop_if_interrupted();
  std::string line;
  int c = std::getchar();
  for (; c != EOF && c != '\n'; c = std::getchar()) {
    if (line.size() < longest) line += static_cast<char>(c);
  }
  stop_if_interrupted();
  if (c == EOF && line.empty()) return std::nullopt;
  return std::string(trim(line));
}

class Table {
 public:
  explicit Table(const Context& context)
      : context_(context),
        game_(context.game),
        person_(side_option(context.arguments, "--side", context.game).value_or(game_.to_move())),
        budget_(context.budget) {
    if (!budget_.time) budget_.time = std::chrono::seconds(2);
    if (lower_case(context.arguments.text("--opponent").value_or("")) == "human") return;
    const Player opponent = context.player("--opponent", default_player(game_));
    opponent_name_ = opponent.name();
    opponent_.emplace(opponent, context.seed);
  }

  Game run() {
    say(opponent_ ? fmt::format("You are {}, against {}. {}", game_.side_name(person_),
                                opponent_name_, instructions)
                  : std::string(instructions));
    for (bool changed = true;;) {
      if (!game_.outcome() && !is_persons_turn()) let_opponent_move();
      if (changed) show();
      say(game_.outcome() ? "undo, new or quit> "
                          : fmt::format("{} to move> ", game_.side_name(game_.to_move())));
      const auto line = read_line();
      if (!line) say("\n");
      const std::string word = lower_case(line.value_or("quit"));
      if (word == "quit" || word == "q" || word == "exit") return game_;
      changed = obey(*line);
    }
  }

 private:
  [[nodiscard]] bool is_persons_turn() const { return !opponent_ || game_.to_move() == person_; }

  void say(std::string_view text) const {
    clear_progress_line();
    std::FILE* out = context_.json ? stderr : stdout;
    fmt::print(out, "{}", text);
    static_cast<void>(std::fflush(out));
  }

  void show() const {
    say(fmt::format("\n{}\n", draw_board(game_, move_labels(game_), context_.style)));
    if (game_.outcome()) say(fmt::format("Game over: {}.\n", status(game_)));
  }

  void let_opponent_move() {
    const std::string move = opponent_.value().move(game_, budget_);
    say(fmt::format("{} ({}) plays {}.\n", game_.side_name(game_.to_move()), opponent_name_, move));
    game_.play(move);
  }

  /// Returns whether the board changed.
  bool obey(const std::string& typed) {
    const std::string line = lower_case(typed);
    try {
      if (line == "undo" || line == "u") {
        undo();
      } else if (line == "new" || line == "n") {
        game_ = context_.game;
      } else if (line == "hint" || line == "h") {
        hint();
        return false;
      } else if (std::ranges::none_of(line, [](char c) { return is_digit(c) || c < 0; })) {
        say(instructions);
        return false;
      } else {
        play(typed);
      }
    } catch (const InputError& error) {
      say(fmt::format("Sorry, {}.\n", error.what()));
      return false;
    }
    return true;
  }

  void play(const std::string& line) {
    if (game_.outcome()) throw InputError("the game is over");
    Game next = game_;
    next.play(line);
    if (next.moves().size() != game_.moves().size() + 1) throw InputError("type one move");
    const auto forbidden = game_.forbidden_moves();
    if (std::count(forbidden.begin(), forbidden.end(), next.moves().back()) > 0)
      throw InputError(next.outcome().value().reason);
    game_ = next;
  }

  /// Goes back to before the person's last move.
  void undo() {
    Game earlier = game_;
    do {
      if (earlier.moves().size() == context_.game.moves().size()) {
        throw InputError("there is no move of yours to take back");
      }
      earlier.undo();
    } while (opponent_ && earlier.to_move() != person_);
    game_ = earlier;
  }

  void hint() const {
    if (game_.outcome()) throw InputError("the game is over");
    if (default_player(game_) == "solver" && show_solution()) return;
    const BestMove guess = best(game_, Player("engine"), {}, budget_);
    say(fmt::format("Hint: {} looks best, {} ahead.\n", guess.move, plies_text(guess.depth)));
  }

  /// False if there is not the time for it.
  [[nodiscard]] bool show_solution() const {
    try {
      const Solution solution = solve(game_, budget_);
      say(fmt::format("\n{}\n{}\n{}", draw_board(game_, verdict_labels(solution), context_.style),
                      verdict_legend, solution_summary(game_, solution)));
    } catch (const BudgetExceeded& error) {
      if (error.limit() == Limit::stop) throw;
      return false;
    }
    return true;
  }

  const Context& context_;
  Game game_;
  Side person_;
  Budget budget_;
  std::optional<Mover> opponent_;
  std::string opponent_name_;
};

ExitStatus run_play(const Arguments& arguments) {
  if (arguments.text("--position") == "-" || arguments.text("--position-file") == "-") {
    throw InputError(
        "play reads your moves from standard input, so the board cannot come from there");
  }
  const Context context(arguments);
  const Game game = Table(context).run();
  if (context.json) print(views::game_json(game));
  return done;
}

}  // namespace

Command play_command() {
  return {"play",
          "A game in the terminal, with hints and undo",
          {{"--side", "SIDE", "Your side (default: the side to move)"},
           {"--opponent", "PLAYER",
            "solver (default), engine (default for large games), any other player, or human"},
           engine_option(),
           rewards_option()},
          {"play --side o --opponent epsilon:0.2", "play --game mnk:6,6,4 --time 1000",
           "play --game renju --opponent engine:3"},
          run_play,
          true};
}

}  // namespace plywise::cli
