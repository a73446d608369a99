// The engine's half of UCI, as Pikafish speaks it, and of UCCI.
#include "protocols/uci.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "api/player_spec.hpp"
#include "core/text.hpp"
#include "plywise/exact.hpp"
#include "protocols/uci_go.hpp"

namespace plywise::protocols {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Words = std::span<const std::string_view>;

std::string first_word(std::string_view line) {
  const auto parts = words(line, " \t");
  return parts.empty() ? "" : lower_case(parts.front());
}

std::string sentence(Words parts) {
  return fmt::to_string(fmt::join(parts, " "));
}

constexpr std::string_view uci_options = R"(option name Threads type spin default 1 min 1 max 256
option name Hash type spin default 16 min 1 max 262144
option name Clear Hash type button
option name Ponder type check default false
option name MultiPV type spin default 1 min 1 max 128
option name Move Overhead type spin default 10 min 0 max 5000
option name Skill Level type spin default 20 min 0 max 20
uciok)";

constexpr std::string_view ucci_options = R"(option usemillisec type check default false
option hashsize type spin min 0 max 262144 default 16
option threads type spin min 0 max 256 default 1
option level type spin min 1 max 10 default 10
option ponder type check default false
option clearhash type button
option newgame type button
ucciok)";

class Server {
 public:
  Server(Channel& channel, const Player& engine, Budget budget, std::uint64_t seed)
      : channel_(channel), engine_(engine), budget_(std::move(budget)), seed_(seed) {}

  void run() {
    while (const auto line = pending_.empty() ? channel_.read(true) : pending_.front()) {
      if (!pending_.empty()) pending_.pop_front();
      const auto parts = words(*line, " \t");
      if (parts.empty()) continue;
      if (first_word(*line) == "quit") return is_ucci_ ? channel_.write("bye") : void();
      try {
        obey(first_word(*line), Words(parts).subspan(1));
      } catch (const InputError& error) {
        channel_.write(
            fmt::format("info {} error: {}", is_ucci_ ? "message" : "string", error.what()));
      }
    }
  }

 private:
  void obey(const std::string& command, Words rest) {
    if (command == "isready") return channel_.write("readyok");
    if (command == "ucinewgame") return mover_.reset();
    if (command == "setoption") return set_option(rest);
    if (command == "position") return set_position(rest);
    if (command == "banmoves") return banned_.assign(rest.begin(), rest.end());
    if (command == "go") return go(Go(rest, game_, unit_, overhead_));
    if (command == "probe") return channel_.write("pophash");
    if (command == "d") return channel_.write("Fen: " + game_.position());
    if (command == "stop" && is_ucci_) return channel_.write("nobestmove");
    if (command == "stop" || command == "ponderhit" || command == "debug") return;
    if (command != "uci" && command != "ucci")
      throw InputError("unknown command " + quote(command));
    is_ucci_ = command == "ucci";
    channel_.write(fmt::format("id name plywise {}\nid author the plywise project\n{}", version(),
                               is_ucci_ ? ucci_options : uci_options));
  }

  void set_option(Words rest) {
    if (rest.empty()) throw InputError("setoption needs a name");
    const bool is_named = rest.front() == "name";
    const auto split = is_named ? std::find(rest.begin(), rest.end(), "value") : rest.begin() + 1;
    const std::string name = lower_case(sentence({rest.begin() + (is_named ? 1 : 0), split}));
    const std::string value = split == rest.end() ? "" : lower_case(rest.back());
    const auto whole = [&](unsigned least, unsigned most) {
      return static_cast<int>(parse_whole(value, name, least, most));
    };
    if (name == "threads") {
      budget_.threads = whole(0, 256);
    } else if (name == "multipv") {
      lines_ = whole(1, 128);
    } else if (name == "move overhead") {
      overhead_ = milliseconds(whole(0, 5000));
    } else if (name == "usemillisec") {
      unit_ = value == "true" || value == "on" ? 1ms : 1000ms;
    } else if (name == "hash" || name == "hashsize") {
      const int size = whole(0, 1U << 18U);
      hash_mb_ = size == 0 ? usual_hash_mb : size;
      budget_.memory_mb = static_cast<std::size_t>(hash_mb_);
      mover_.reset();
    } else if (name == "skill level" || name == "level") {
      level_ = name == "level" ? whole(1, 10) : 1 + whole(0, 20) * 9 / 20;
      mover_.reset();
    } else if (name == "clear hash" || name == "clearhash" || name == "newgame") {
      mover_.reset();
    } else if (name != "ponder" &&
               !is_ucci_) {  // UCCI's interfaces set options that were not offered.
      throw InputError("there is no option " + quote(name));
    }
  }

  void set_position(Words rest) {
    const auto moves = std::find(rest.begin(), rest.end(), "moves");
    if (rest.empty() || (rest.front() != "startpos" && rest.front() != "fen"))
      throw InputError("position needs startpos or fen");
    Game game = rest.front() == "fen" ? Game("xiangqi", {sentence({rest.begin() + 1, moves})})
                                      : Game("xiangqi");
    if (moves != rest.end()) game.play(sentence({moves + 1, rest.end()}));
    game_ = game;
    banned_.clear();
  }

  void go(Go order) {
    if (order.perft)
      return channel_.write(fmt::format("Nodes searched: {}", perft(game_, *order.perft)));
    std::vector<std::string>& allowed = order.options.only;
    if (allowed.empty()) allowed = game_.legal_moves();
    std::erase_if(allowed, [&](const std::string& move) {
      return std::count(banned_.begin(), banned_.end(), move) > 0;
    });
    order.options.multipv = lines_;
    signal_ = Signal::none;
    std::optional<BestMove> best;
    if (order.ponders || order.is_endless) {
      if (!allowed.empty())
        best =
            think({.depth = order.options.depth, .multipv = lines_, .only = allowed}, {}, {}, true);
      while (signal_ == Signal::none) listen(true, true);
    }
    // After a hit it starts again on the clock, and the table gives back what it had found.
    if (!allowed.empty() && (!best || (signal_ == Signal::hit && !order.is_endless))) {
      signal_ = Signal::none;
      best = think(order.options, order.move_time, order.nodes, false);
    }
    if (!best) return channel_.write(is_ucci_ ? "nobestmove" : "bestmove (none)");
    channel_.write("bestmove " + best->move +
                   (best->pv.size() > 1 ? " ponder " + best->pv[1] : ""));
  }

  BestMove think(BestOptions options, std::optional<milliseconds> time,
                 std::optional<std::uint64_t> nodes, bool is_endless) {
    if (!mover_) {
      auto settings = engine_.spec().options;
      settings.insert(settings.begin(), {"hash", std::to_string(hash_mb_)});
      if (level_) settings.emplace_back("level", std::to_string(*level_));
      mover_.emplace(Player(engine_.name(), PlayerOptions{.engine = settings}), seed_);
    }
    const auto start = std::chrono::steady_clock::now();
    const auto spent = [=] {
      return std::chrono::duration_cast<milliseconds>(std::chrono::steady_clock::now() - start);
    };
    std::stop_source stop;
    Budget budget = budget_;
    budget.time = is_endless ? std::optional<milliseconds>(24h * 365) : time;
    budget.nodes = nodes;
    budget.stop = stop.get_token();
    budget.progress = [&](const Progress&) {
      listen(false, is_endless);
      // A script sends `quit` with its last `go`, and would like a move that is worth something.
      if (signal_ != Signal::none && (signal_ != Signal::quit || spent() >= 500ms))
        stop.request_stop();
    };
    options.on_depth = [&](const BestMove& so_far) { report(so_far, spent()); };
    BestMove best = mover_->think(game_, options, budget);
    report(best, spent());
    return best;
  }

  /// Reads what has arrived during a search. Anything that is not about that search waits its turn.
  void listen(bool waits, bool is_endless) {
    while (signal_ == Signal::none && (pending_.empty() || is_endless || !has_pending_go())) {
      const auto line = channel_.read(std::exchange(waits, false));
      if (!line && channel_.has_ended() && is_endless) signal_ = Signal::stop;
      if (!line) return;
      const std::string command = first_word(*line);
      if (command == "stop" || command == "ponderhit") {
        signal_ = command == "stop" ? Signal::stop : Signal::hit;
      } else if (command == "isready") {
        channel_.write("readyok");
      } else if (!command.empty() && pending_.size() < 4096) {
        pending_.push_back(*line);
      }
      if (command == "quit") signal_ = Signal::quit;
    }
  }

  [[nodiscard]] bool has_pending_go() const { return first_word(pending_.back()) == "go"; }

  void report(const BestMove& best, milliseconds spent) {
    const auto speed =
        best.nodes * 1000 / static_cast<std::uint64_t>(std::max<std::int64_t>(spent.count(), 1));
    int number = 0;
    for (const Variation& line : best.lines) {
      const std::string points = to_string(line.score.value());
      const std::string score =
          line.mate ? fmt::format("mate {}", (*line.mate + (*line.mate > 0 ? 1 : 0)) / 2)
                    : "cp " + points;
      channel_.write(
          is_ucci_
              ? fmt::format("info time {} nodes {}\ninfo depth {} score {} pv {}", spent.count(),
                            best.nodes, best.depth, points, fmt::join(line.pv, " "))
              : fmt::format("info depth {} multipv {} score {} nodes {} nps {} time {} pv {}",
                            best.depth, ++number, score, best.nodes, speed, spent.count(),
                            fmt::join(line.pv, " ")));
    }
  }

  enum class Signal : std::uint8_t { none, stop, hit, quit };
  static constexpr int usual_hash_mb = 16;

  Channel& channel_;
  const Player& engine_;
  Budget budget_;
  std::uint64_t seed_;
  bool is_ucci_ = false;
  int lines_ = 1;
  int hash_mb_ = usual_hash_mb;
  std::optional<int> level_;
  milliseconds overhead_ = 10ms;
  milliseconds unit_ = 1s;
  Game game_{"xiangqi"};
  std::vector<std::string> banned_;
  std::optional<Mover> mover_;
  std::deque<std::string> pending_;
  Signal signal_ = Signal::none;
};

}  // namespace

bool is_uci(std::string_view first_line) {
  constexpr std::array commands{"uci",        "ucci",     "isready", "setoption",
                                "ucinewgame", "position", "go",      "quit"};
  return std::find(commands.begin(), commands.end(), first_word(first_line)) != commands.end();
}

void serve_uci(Channel& channel, const Player& engine, const Budget& budget, std::uint64_t seed) {
  Server(channel, engine, budget, seed).run();
}

}  // namespace plywise::protocols
