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

class UciServer {
 public:
  UciServer(Channel& channel, const Player& engine, Budget budget, std::uint64_t seed)
      : channel_(channel), engine_(engine), budget_(std::move(budget)), seed_(seed) {}

  void run() {
    while (const auto line = pending_.empty() ? channel_.read(true) : pending_.front()) {
      if (!pending_.empty()) pending_.pop_front();
      const auto parts = words(*line, " \t");
      if (parts.empty()) continue;
      if (first_word(*line) == "quit") return settings_.is_ucci ? channel_.write("bye") : void();
      try {
        obey(first_word(*line), Words(parts).subspan(1));
      } catch (const InputError& error) {
        channel_.write(fmt::format("info {} error: {}", settings_.is_ucci ? "message" : "string",
                                   error.what()));
      }
    }
  }

 private:
  void obey(const std::string& command, Words rest) {
    if (command == "isready") return channel_.write("readyok");
    if (command == "ucinewgame") return mover_.reset();
    if (command == "setoption") return settings_.set(rest) ? mover_.reset() : void();
    if (command == "position") return set_position(rest);
    if (command == "fen") return set_position(sentence(rest));  // as Cyclone's dialect has it
    if (command == "banmoves") return ban(rest);
    if (command == "go") return go(Go(rest, game_, settings_));
    if (command == "probe") return channel_.write("pophash");
    if (command == "d") return channel_.write("Fen: " + game_.position());
    if (command == "stop" && settings_.is_ucci) return channel_.write("nobestmove");
    if (command == "stop" || command == "ponderhit" || command == "debug") return;
    if (command != "uci" && command != "ucci")
      throw InputError("unknown command " + quote(command));
    settings_.is_ucci = command == "ucci";
    channel_.write(fmt::format("id name plywise {}\nid author the plywise project\n{}", version(),
                               settings_.offer()));
  }

  void set_position(Words rest) {
    if (rest.empty() || (rest.front() != "startpos" && rest.front() != "fen"))
      throw InputError("position needs startpos or fen");
    set_position(sentence(rest.subspan(rest.front() == "fen" ? 1 : 0)));
  }

  /// `startpos` or a FEN, and perhaps `moves`.
  void set_position(const std::string& text) {
    constexpr std::string_view divider = " moves";
    const auto moves = text.find(divider);
    const std::string start = text.substr(0, moves);
    if (start.starts_with("startpos ")) throw InputError("startpos is followed only by moves");
    Game game = start == "startpos" ? Game("xiangqi") : Game("xiangqi", {start});
    if (moves != std::string::npos) game.play(text.substr(moves + divider.size()));
    game_ = game;
    banned_.clear();
  }

  /// A move that is not legal is reported, but does not lift the ban on the others.
  void ban(Words moves) {
    banned_.clear();
    std::string fault;
    for (const std::string_view move : moves) {
      try {
        banned_.push_back(game_.spell(move, "coordinates"));
      } catch (const InputError& error) {
        fault = error.what();
      }
    }
    if (!fault.empty()) throw InputError(fault);
  }

  void divide(int depth) {
    std::uint64_t total = 0;
    for (const std::string& move : game_.legal_moves()) {
      Game next = game_;
      next.play(move);
      const std::uint64_t nodes = depth == 1 ? 1 : perft(next, depth - 1);
      channel_.write(fmt::format("{}: {}", move, nodes));
      total += nodes;
    }
    channel_.write(fmt::format("\nNodes searched: {}", total));
  }

  void go(Go order) {
    if (order.perft) return divide(*order.perft);
    std::vector<std::string>& allowed = order.options.only;
    if (allowed.empty()) allowed = game_.legal_moves();
    std::erase_if(allowed, [&](const std::string& move) {
      return std::count(banned_.begin(), banned_.end(), move) > 0;
    });
    signal_ = Signal::none;
    is_pondering_ = order.ponders;
    is_offered_draw_ = order.offers_draw;
    std::optional<BestMove> best;
    while (is_pondering_ || (order.is_endless && signal_ == Signal::none)) {
      if (!allowed.empty()) {
        best = think({.depth = order.options.depth, .multipv = settings_.lines, .only = allowed},
                     {}, {}, true);
      }
      while (signal_ == Signal::none) listen(true, true);
      is_pondering_ = false;
      if (signal_ == Signal::hit) signal_ = Signal::none;
    }
    // After a hit it starts again on the clock, and the table gives back what it had found.
    if (!allowed.empty() && signal_ == Signal::none)
      best = think(order.options, order.move_time, order.nodes, false);
    answer(best);
  }

  void answer(const std::optional<BestMove>& best) {
    if (!best) return channel_.write(settings_.is_ucci ? "nobestmove" : "bestmove (none)");
    const bool takes_draw = is_offered_draw_ && best->score.value() <= 0;
    channel_.write("bestmove " + best->move +
                   (best->pv.size() > 1 ? " ponder " + best->pv[1] : "") +
                   (takes_draw ? " draw" : ""));
  }

  BestMove think(BestOptions options, std::optional<milliseconds> time,
                 std::optional<std::uint64_t> nodes, bool is_endless) {
    if (!mover_) {
      auto settings = engine_.spec().options;
      settings.insert(settings.begin(), {"hash", std::to_string(settings_.hash_mb)});
      if (settings_.level) settings.emplace_back("level", std::to_string(*settings_.level));
      mover_.emplace(Player(engine_.name(), PlayerOptions{.engine = settings}), seed_);
    }
    const auto start = std::chrono::steady_clock::now();
    const auto spent = [=] {
      return std::chrono::duration_cast<milliseconds>(std::chrono::steady_clock::now() - start);
    };
    std::stop_source stop;
    Budget budget = budget_;
    budget.threads = settings_.threads.value_or(budget.threads);
    budget.memory_mb = std::max(budget.memory_mb, static_cast<std::size_t>(settings_.hash_mb));
    budget.time = is_endless ? std::optional<milliseconds>(24h * 365) : time;
    budget.nodes = nodes;
    budget.stop = stop.get_token();
    budget.progress = [&](const Progress&) {
      if (is_endless || !settings_.is_batch) listen(false, is_endless);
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
      if (command == "stop") {
        signal_ = Signal::stop;
      } else if (command == "ponderhit") {
        if (is_pondering_) signal_ = Signal::hit;
        is_offered_draw_ = trim(*line).ends_with("draw");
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
          settings_.is_ucci
              ? fmt::format("info time {} nodes {}\ninfo depth {} score {} pv {}", spent.count(),
                            best.nodes, best.depth, points, fmt::join(line.pv, " "))
              : fmt::format("info depth {} multipv {} score {} nodes {} nps {} time {} pv {}",
                            best.depth, ++number, score, best.nodes, speed, spent.count(),
                            fmt::join(line.pv, " ")));
    }
  }

  enum class Signal : std::uint8_t { none, stop, hit, quit };

  Channel& channel_;
  const Player& engine_;
  Budget budget_;
  std::uint64_t seed_;
  UciSettings settings_;
  Game game_{"xiangqi"};
  std::vector<std::string> banned_;
  std::optional<Mover> mover_;
  std::deque<std::string> pending_;
  Signal signal_ = Signal::none;
  bool is_pondering_ = false;
  bool is_offered_draw_ = false;
};

}  // namespace

bool is_uci(std::string_view first_line) {
  constexpr std::array commands{"uci",        "ucci",     "isready", "setoption",
                                "ucinewgame", "position", "go",      "quit"};
  return std::find(commands.begin(), commands.end(), first_word(first_line)) != commands.end();
}

void serve_uci(Channel& channel, const Player& engine, const Budget& budget, std::uint64_t seed) {
  UciServer(channel, engine, budget, seed).run();
}

}  // namespace plywise::protocols
