// The engine's half of the Gomocup protocol.
#include "protocols/gomocup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "api/player_spec.hpp"
#include "core/text.hpp"
#include "protocols/gomocup_board.hpp"
#include "protocols/gomocup_info.hpp"

namespace plywise::protocols {
namespace {

using namespace std::chrono_literals;

std::string command_of(std::string_view line) {
  return lower_case(line.substr(0, line.find_first_of(" \t")));
}

class GomocupServer {
 public:
  GomocupServer(Channel& channel, const Player& engine, Budget defaults, std::uint64_t seed)
      : channel_(channel), engine_(engine), defaults_(std::move(defaults)), seed_(seed) {}

  void run() {
    while (const auto line = next_line()) {
      const std::string command = command_of(*line);
      if (command.starts_with("yx")) info_.note_yixin();
      try {
        obey(command, trim(std::string_view(*line).substr(command.size())));
      } catch (const InputError& error) {
        say(fmt::format("ERROR {}", error.what()));
      }
    }
  }

 private:
  void obey(const std::string& command, std::string_view rest) {
    if (command == "info") return info_.read(rest);
    if (command == "about")
      return say(
          fmt::format(R"(name="plywise", version="{}", author="the plywise project")", version()));
    if (command == "start" || command == "rectstart") return start(GomocupBoard(rest));
    if (command == "restart") return start(emptied());
    if (command == "begin") return answer(board());
    if (command == "board") return answer(read_stones(true));
    if (command == "swap2board") return answer_swap2(read_stones(false));
    if (command == "yxshowforbid")
      return say(
          fmt::format("FORBID {}.", info_.rule() == "renju" ? board().forbidden_points() : ""));
    if (command == "yxhashclear") return mover_.reset();
    if (command == "yxstop") return;  // The move was made before it came.
    if (command == "yxboard") {
      board_ = read_stones(true);
    } else if (command == "turn" || command == "play" || command == "takeback") {
      change_stone(command, rest);
    } else {
      say("UNKNOWN command " + quote(command));
    }
  }

  void change_stone(const std::string& command, std::string_view point) {
    GomocupBoard next = board();
    if (command == "takeback") {
      next.remove(point);
    } else {
      next.add(point, command == "play");
    }
    if (command == "turn") return answer(next);
    board_ = next;
    say(command == "play" ? point : "OK");
  }

  void say(std::string_view line) {
    if (!has_ended_) channel_.write(line);
  }

  /// Nothing once the manager has finished.
  std::optional<std::string> next_line() {
    while (!has_ended_) {
      const auto line = pending_.empty() ? channel_.read(true) : pending_.front();
      if (!pending_.empty()) pending_.pop_front();
      has_ended_ = !line || command_of(trim(*line)) == "end";
      if (!has_ended_ && !trim(*line).empty()) return std::string(trim(*line));
    }
    return std::nullopt;
  }

  [[nodiscard]] const GomocupBoard& board() const {
    if (!board_) throw InputError("there is no board; send START first");
    return *board_;
  }

  [[nodiscard]] GomocupBoard emptied() const {
    GomocupBoard empty = board();
    empty.clear();
    return empty;
  }

  void start(GomocupBoard empty) {
    board_ = std::move(empty);
    mover_.reset();
    info_.start_game();
    say("OK");
  }

  /// Reads to DONE whatever goes wrong, so that the rest are not taken for commands.
  GomocupBoard read_stones(bool have_owners) {
    constexpr std::size_t most_kept = 1000;
    std::vector<std::string> lines;
    for (auto line = next_line(); lower_case(line.value_or("")) != "done"; line = next_line()) {
      if (!line) throw InputError("the board has no DONE");
      if (lines.size() < most_kept) lines.push_back(*line);
    }
    GomocupBoard next = emptied();
    for (const std::string& line : lines)
      have_owners ? next.add_field(line) : next.add(line, false);
    return next;
  }

  void answer(GomocupBoard next) {
    const Game game = next.game(info_.rule());
    std::string move;
    // Renju's Black may have no legal move, and the protocol has no pass.
    if (game.outcome() && !game.forbidden_moves().empty()) {
      move = game.forbidden_moves().front();
    } else {
      with_engine([&](Mover& mover, const BestOptions& options, const Budget& budget) {
        move = mover.think(game, options, budget).move;
      });
    }
    next.add(next.point_of(move), true);
    board_ = std::move(next);
    say(board().point_of(move));
  }

  void answer_swap2(const GomocupBoard& given) {
    Game game = given.opening(info_.rule());
    std::vector<std::string> points;
    with_engine([&](Mover& mover, const BestOptions& options, const Budget& budget) {
      for (const std::string& move : mover.swap2(game, options, budget)) {
        game.play(move);
        points.push_back(given.point_of(move));
      }
    });
    // It is White if it added one stone. Otherwise it is Black, or a BOARD will say.
    GomocupBoard next = emptied();
    bool is_own = points.size() != 1;
    for (const std::string& move : game.moves())
      next.add(next.point_of(move), std::exchange(is_own, !is_own));
    board_ = std::move(next);
    say(points.empty() ? "SWAP" : fmt::to_string(fmt::join(points, " ")));
  }

  void with_engine(const std::function<void(Mover&, const BestOptions&, const Budget&)>& call) {
    const auto start = std::chrono::steady_clock::now();
    if (!mover_ || engine_options_ != info_.engine_options()) {
      auto all = engine_.spec().options;
      for (const auto& option : info_.engine_options()) all.push_back(option);
      mover_.emplace(Player(engine_.name(), PlayerOptions{.engine = all}), seed_);
      engine_options_ = info_.engine_options();
    }
    BestOptions options = info_.options();
    if (info_.wants_messages())
      options.on_depth = [this](const BestMove& best) { say_progress(best); };
    std::stop_source stop;
    Budget budget = info_.budget(defaults_);
    budget.stop = stop.get_token();
    const bool is_scripted = look_ahead() == Waiting::end;
    budget.progress = [&](const Progress&) {
      if (must_stop(is_scripted, std::chrono::steady_clock::now() - start)) stop.request_stop();
    };
    call(*mover_, options, budget);
    info_.spend(
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start));
  }

  void say_progress(const BestMove& best) {
    const std::string score =
        best.mate ? fmt::format("mate {}", *best.mate) : "score " + to_string(best.score.value());
    say(fmt::format("MESSAGE depth {} {} nodes {} pv {}", best.depth, score, best.nodes,
                    fmt::join(best.pv, " ")));
  }

  enum class Waiting : std::uint8_t { nothing, stop, end };

  /// What has arrived since this request, and before the next one for a move.
  Waiting look_ahead() {
    constexpr std::size_t most_pending = 4096;
    while (pending_.size() < most_pending) {
      auto line = channel_.read(false);
      if (!line) break;
      pending_.push_back(std::move(*line));
    }
    for (const std::string& line : pending_) {
      const std::string command = command_of(trim(line));
      if (command == "yxstop") return Waiting::stop;
      if (command == "end") return Waiting::end;
      if (command == "begin" || command == "turn" || command.ends_with("board"))
        return Waiting::nothing;
    }
    return channel_.has_ended() ? Waiting::end : Waiting::nothing;
  }

  /// A script sends END with its last request, and wants that move. It gets it within the second
  /// that a manager waits for the process to end. After any other END nothing more is written.
  bool must_stop(bool is_scripted, std::chrono::steady_clock::duration spent) {
    const Waiting waiting = look_ahead();
    if (waiting != Waiting::end) return waiting == Waiting::stop;
    if (is_scripted) return spent >= 700ms;
    has_ended_ = std::any_of(pending_.begin(), pending_.end(), [](const std::string& line) {
      return command_of(trim(line)) == "end";
    });
    return true;
  }

  Channel& channel_;
  const Player& engine_;
  Budget defaults_;
  std::uint64_t seed_;
  GomocupInfo info_;
  std::optional<GomocupBoard> board_;
  std::optional<Mover> mover_;
  std::vector<std::pair<std::string, std::string>> engine_options_;
  std::deque<std::string> pending_;
  bool has_ended_ = false;
};

}  // namespace

void serve_gomocup(Channel& channel, const Player& engine, const Budget& budget,
                   std::uint64_t seed) {
  GomocupServer(channel, engine, budget, seed).run();
}

}  // namespace plywise::protocols
