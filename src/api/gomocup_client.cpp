// `gomocup:`, an outside engine. This is the manager's half of the Gomocup protocol.
#include <fmt/format.h>

#include <algorithm>

#include "api/call.hpp"
#include "api/gomoku_state.hpp"
#include "api/swap2.hpp"
#include "api/thinker.hpp"
#include "core/child_process.hpp"
#include "core/text.hpp"
#include "games/gomoku/notation.hpp"

namespace plywise::detail {
namespace {

using namespace gomoku;
using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr milliseconds start_time = 10s;
constexpr std::size_t tournament_mb = 350;
constexpr milliseconds unlimited{INT32_MAX};

std::string coordinates(Point point) {
  return fmt::format("{},{}", column_of(point), row_of(point));
}

/// The stones in an order in which they could have been played: some engines ignore the colours.
std::vector<Point> stones_in_order(const Game& game, const Position& position) {
  const Position empty(position.variant());
  std::vector<Point> played;
  for (const std::string& move : game.moves()) played.push_back(read_move(empty, move));
  std::array<std::vector<Point>, 2> set_up;
  for (const Point point : position.variant().points()) {
    if (position.grid()[point] == Stone::none ||
        std::count(played.begin(), played.end(), point) > 0)
      continue;
    set_up[position.grid()[point] == Stone::black ? 0 : 1].push_back(point);
  }
  std::vector<Point> stones;
  for (std::size_t index = 0; index < std::max(set_up[0].size(), set_up[1].size()); ++index) {
    for (const auto& own : set_up) {
      if (index < own.size()) stones.push_back(own[index]);
    }
  }
  stones.insert(stones.end(), played.begin(), played.end());
  return stones;
}

class GomocupThinker final : public Thinker {
 public:
  explicit GomocupThinker(Player player) : player_(std::move(player)) {}
  ~GomocupThinker() override { end(); }

  void new_game(const Game& game, const Budget& budget) override {
    ending_on_failure([&] { start(gomoku_position(game, "gomocup:").variant(), budget); });
  }

  BestMove think(const Game& game, const BestOptions& options, const Budget& budget) override {
    if (options.multipv > 1)
      throw InputError("a Gomocup engine gives one move, so it takes no multipv");
    const Position& position = gomoku_position(game, "gomocup:");
    std::string move;
    ending_on_failure([&] {
      const std::vector<Point> stones = stones_in_order(game, position);
      const bool follows = process_ && game_ == game.name() && !known_.empty() &&
                           std::equal(known_.begin(), known_.end(), stones.begin(),
                                      stones.end() - (stones.empty() ? 0 : 1));
      if (!follows) start(position.variant(), budget);
      const milliseconds wait = send_limits(position.variant(), options, budget);
      send(follows ? "TURN " + coordinates(stones.back()) : board_request(position, stones));
      const std::string answer = await_move(wait, budget);
      const std::vector<Point> points = legal_points(position, answer);
      if (points.size() != 1)
        throw forfeit(fmt::format("answered {}, which is not a move", quote(answer)));
      known_ = stones;
      known_.push_back(points.front());
      move = name_of(position.variant(), points.front());
    });
    return bare_move(game, move);
  }

  std::vector<std::string> swap2(const Game& game, const BestOptions& options,
                                 const Budget& budget) override {
    const int stage = swap2_stage(game);
    const Position& position = gomoku_position(game, "gomocup:");
    std::vector<std::string> moves;
    ending_on_failure([&] {
      start(position.variant(), budget);
      const milliseconds wait = send_limits(position.variant(), options, budget);
      send("SWAP2BOARD");
      for (const Point stone : stones_in_order(game, position)) send(coordinates(stone));
      send("DONE");
      const std::string answer = await_move(wait, budget);
      if (stage > 0 && lower_case(answer) == "swap") return;
      for (const Point point : legal_points(position, answer))
        moves.push_back(name_of(position.variant(), point));
      const bool fits =
          stage == 0 ? moves.size() == 3 : moves.size() == 1 || (stage == 3 && moves.size() == 2);
      if (!fits)
        throw forfeit(
            fmt::format("answered {}, which is no choice at this stage of Swap2", quote(answer)));
    });
    return moves;
  }

 private:
  [[nodiscard]] Forfeit forfeit(std::string_view what) const {
    return Forfeit(fmt::format("{} {}", quote(player_.name()), what));
  }

  /// After a failure the engine may be anywhere in its thinking, so the next request starts
  /// another.
  template <class Call>
  void ending_on_failure(Call call) {
    try {
      call();
    } catch (...) {
      end();
      throw;
    }
  }

  void end() {
    if (process_) send("END");
    process_.reset();
  }

  void send(const std::string& line) {
    process_.value().send(line + "\r\n");
    is_fresh_ = false;
  }

  template <class Value>
  void info(std::string_view key, const Value& value) {
    send(fmt::format("INFO {} {}", key, value));
  }

  void send_rule_and_options(const Variant& variant) {
    info("rule", std::array{0, 1, 4}.at(static_cast<std::size_t>(variant.rule)));
    for (const auto& [name, value] : player_.spec().options) info(name, value);
  }

  void start(const Variant& variant, const Budget& budget) {
    known_.clear();
    const bool is_same_game = std::exchange(game_, name_of(variant)) == name_of(variant);
    if (process_ && is_same_game && (is_fresh_ || restart(budget))) return;
    end();
    process_.emplace(player_.spec().command);
    // These come first, so that an engine makes its tables before its clock runs.
    info("max_memory", std::min(budget.memory_mb, tournament_mb) << 20U);
    info("thread_num", std::max(budget.threads, 1));
    send_rule_and_options(variant);
    send(variant.width == variant.height
             ? fmt::format("START {}", variant.width)
             : fmt::format("RECTSTART {},{}", variant.width, variant.height));
    const std::string answer = await_answer(start_time, budget, true);
    if (!lower_case(answer).starts_with("ok"))
      throw forfeit(fmt::format("would not start {}: {}", game_, quote(answer)));
    // Some say OK while they are still clearing their tables, and finish before they say it again.
    if (knows_restart_ && !restart(budget)) {
      end();
      return start(variant, budget);
    }
    is_fresh_ = true;
  }

  /// The command is optional, and an engine may have ended since its last move.
  bool restart(const Budget& budget) {
    if (!knows_restart_) return false;
    send("RESTART");
    try {
      is_fresh_ = lower_case(await_answer(2s, budget, true)).starts_with("ok");
    } catch (const Forfeit&) {
      is_fresh_ = false;
    }
    return knows_restart_ = is_fresh_;
  }

  /// Returns how long to wait for the move.
  milliseconds send_limits(const Variant& variant, const BestOptions& options,
                           const Budget& budget) {
    const bool has_other_limit = options.clock || options.depth || budget.nodes;
    const milliseconds left = options.clock ? std::min(options.clock->left, unlimited) : unlimited;
    const milliseconds turn =
        std::min(left, budget.time.value_or(has_other_limit ? unlimited : usual_move_time));
    if (known_.empty()) {
      info("timeout_match", options.clock ? left.count() : 0);
      info("timeout_turn", turn.count());
      if (options.depth) info("max_depth", *options.depth);
      if (budget.nodes) info("max_node", *budget.nodes);
      send_rule_and_options(variant);
    }
    info("time_left", left.count());
    return turn + options.time_margin;
  }

  static std::string board_request(const Position& position, const std::vector<Point>& stones) {
    if (stones.empty()) return "BEGIN";
    std::string text = "BOARD\r\n";
    for (const Point stone : stones) {
      text += fmt::format("{},{}\r\n", coordinates(stone),
                          position.grid()[stone] == stone_of(position.to_move()) ? 1 : 2);
    }
    return text + "DONE";
  }

  std::string await_move(milliseconds wait, const Budget& budget) {
    std::string answer = await_answer(wait, budget, false);
    if (!lower_case(answer).starts_with("suggest")) return answer;
    send("PLAY" + answer.substr(7));
    return await_answer(start_time, budget, false);
  }

  /// Skips messages, and whatever else engines print that is no answer, as other managers do.
  std::string await_answer(milliseconds wait, Budget budget, bool is_starting) {
    budget.time.reset();
    budget.nodes.reset();
    Call call(budget);
    ChildProcess& process = process_.value();
    std::string stray;
    const auto deadline = std::chrono::steady_clock::now() + wait;
    while (std::chrono::steady_clock::now() < deadline) {
      call.meter.check();
      const std::string line(trim(process.read_line(10ms).value_or("")));
      const std::string word = lower_case(line.substr(0, line.find(' ')));
      const bool is_move =
          read_integer(word.substr(0, word.find(','))) || word == "swap" || word == "suggest";
      if (word == "error" || word == "unknown" || (is_starting ? word == "ok" : is_move))
        return line;
      if (!line.empty() && word != "message" && word != "debug") stray = ", only " + quote(line);
      if (!process.has_ended()) continue;
      const std::string how = process.stop();
      if (is_starting && (how.ends_with("status 126") || how.ends_with("status 127"))) {
        throw InputError(
            fmt::format("cannot run {}: the shell {}", quote(player_.spec().command), how));
      }
      throw forfeit(how + " without an answer");
    }
    throw forfeit(
        fmt::format("ran out of time: it gave no answer within {} ms{}", wait.count(), stray));
  }

  [[nodiscard]] std::vector<Point> legal_points(Position position,
                                                const std::string& answer) const {
    const auto numbers = words(answer, ", \t");
    std::vector<Point> points;
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
      const auto x = read_integer(numbers[index]);
      const auto y = index + 1 < numbers.size() ? read_integer(numbers[index + 1]) : std::nullopt;
      if (!x || !y) throw forfeit(fmt::format("answered {}, which is not a move", quote(answer)));
      const auto illegal = [&](std::string_view why) {
        return forfeit(fmt::format("made an illegal move: {},{} {}", *x, *y, why));
      };
      if (*x < 0 || *y < 0 || *x >= position.variant().width || *y >= position.variant().height)
        throw illegal("is off the board");
      points.push_back(point_at(static_cast<int>(*x), static_cast<int>(*y)));
      if (position.grid()[points.back()] != Stone::none) throw illegal("is taken");
      position.play(points.back());
      if (position.foul() != Foul::none)
        throw illegal(fmt::format("is forbidden, as it makes {}", to_string(position.foul())));
    }
    return points;
  }

  Player player_;
  std::optional<ChildProcess> process_;
  std::string game_;
  bool knows_restart_ = true;
  bool is_fresh_ = false;     // It has been told nothing since it started a game.
  std::vector<Point> known_;  // the stones on its board
};

}  // namespace

std::unique_ptr<Thinker> make_gomocup_thinker(Player player) {
  return std::make_unique<GomocupThinker>(std::move(player));
}

}  // namespace plywise::detail
