// `uci:` and `ucci:`, outside engines for Xiangqi.
#include <fmt/format.h>

#include <set>

#include "api/engine_link.hpp"
#include "api/xiangqi_state.hpp"
#include "core/text.hpp"
#include "games/xiangqi/fen.hpp"
#include "games/xiangqi/notation.hpp"

namespace plywise::detail {
namespace {

using std::chrono::milliseconds;
using Line = EngineLink::Line;

class UciThinker final : public Thinker {
 public:
  explicit UciThinker(Player player)
      : link_(std::move(player), "\n", "quit"), is_ucci_(link_.spec().method == Method::ucci) {}

  void new_game(const Game& game, const Budget& budget) override {
    xiangqi_position(game, link_.spec().name);
    link_.ending_on_failure([&] { start_game(budget); });
  }

  BestMove think(const Game& game, const BestOptions& options, const Budget& budget) override {
    if (options.multipv > 1 || !options.only.empty())
      throw InputError("an outside engine is asked for one move, from them all");
    const xiangqi::Position& position = xiangqi_position(game, link_.spec().name);
    return link_.ending_on_failure([&] {
      if (!link_.is_running()) start_game(budget);
      link_.send(position_command(position));
      link_.send(go_command(options, budget));
      const std::string answer =
          await({"bestmove", "nobestmove"},
                EngineLink::time_for_move(options, budget) + options.time_margin, budget);
      const auto parts = words(answer, " \t");
      try {
        return bare_move(game, xiangqi::coordinates_of(xiangqi::read_move(
                                   position, shifted(parts.size() > 1 ? parts[1] : parts[0], -1))));
      } catch (const InputError& error) {
        throw link_.forfeit(fmt::format("made an illegal move: {}", error.what()));
      }
    });
  }

 private:
  std::string await(std::set<std::string_view> answers, milliseconds wait, const Budget& budget) {
    return link_.await(wait, budget, [&](const std::string& line) {
      const auto parts = words(line, " \t");
      const std::size_t name = is_ucci_ ? 1 : 2;
      if (parts[0] == "option" && parts.size() > name)
        known_options_.insert(lower_case(parts[name]));
      if (answers.contains(parts[0])) return Line::answer;
      return parts[0] == "info" ? Line::message : Line::stray;
    });
  }

  void set(std::string_view name, std::string_view value) {
    link_.send(is_ucci_ ? fmt::format("setoption {} {}", name, value)
                        : fmt::format("setoption name {} value {}", name, value));
  }

  void offer(std::string_view name, std::string_view value) {
    if (known_options_.contains(lower_case(name))) set(name, value);
  }

  void start_game(const Budget& budget) {
    constexpr std::size_t usual_hash_mb = 64;
    if (!link_.is_running()) {
      link_.start();
      link_.send(is_ucci_ ? "ucci" : "uci");
      await({"ucciok", "uciok"}, EngineLink::start_time, budget);
      offer("UCI_Variant", "xiangqi");
      offer("usemillisec", "true");
      offer(is_ucci_ ? "threads" : "Threads", std::to_string(std::max(budget.threads, 1)));
      offer(is_ucci_ ? "hashsize" : "Hash",
            std::to_string(std::min(budget.memory_mb, usual_hash_mb)));
      for (const auto& [name, value] : link_.spec().options) set(name, value);
    }
    link_.send(is_ucci_ ? "setoption newgame" : "ucinewgame");
    link_.send("isready");
    await({"readyok"}, EngineLink::start_time, budget);
  }

  /// Over UCI, an engine that plays many games counts the ranks from 1.
  [[nodiscard]] std::string shifted(std::string_view move, int by) const {
    const auto second = move.find_first_not_of("0123456789", 1);
    if (is_ucci_ || !known_options_.contains("uci_variant") || second == std::string_view::npos)
      return std::string(move);
    const auto from = read_integer(move.substr(1, second - 1));
    const auto to = read_integer(move.substr(second + 1));
    return from && to && move.size() <= 6
               ? fmt::format("{}{}{}{}", move[0], *from + by, move[second], *to + by)
               : std::string(move);
  }

  /// From the last capture, as nothing before it can come again.
  [[nodiscard]] std::string position_command(xiangqi::Position position) const {
    std::string moves;
    while (!position.plies().empty() && position.plies().back().captured == xiangqi::no_piece) {
      moves.insert(0, ' ' + shifted(xiangqi::coordinates_of(position.plies().back().move), 1));
      position.undo(position.plies().back().move);
    }
    return fmt::format("position fen {}{}{}", xiangqi::write_fen(position),
                       moves.empty() ? "" : " moves", moves);
  }

  [[nodiscard]] std::string go_command(const BestOptions& options, const Budget& budget) const {
    const milliseconds turn = EngineLink::time_for_move(options, budget);
    std::string limits;
    if (options.depth) limits += fmt::format(" depth {}", *options.depth);
    if (budget.nodes) limits += fmt::format(" nodes {}", *budget.nodes);
    const bool is_fixed =
        turn != EngineLink::unlimited && (!options.clock || turn < options.clock->left);
    if (!is_ucci_) {
      if (is_fixed) limits += fmt::format(" movetime {}", turn.count());
      if (options.clock)
        limits += fmt::format(" wtime {0} btime {0} winc {1} binc {1}", options.clock->left.count(),
                              options.clock->increment.count());
      return "go" + limits;
    }
    // UCCI takes one kind of limit, and has no time for a move but that for the last before a
    // control.
    const auto in_units = [&](milliseconds time) {
      return known_options_.contains("usemillisec") ? time.count() : time.count() / 1000;
    };
    if (is_fixed) return fmt::format("go time {} movestogo 1", in_units(turn));
    return options.clock ? fmt::format("go time {} increment {}", in_units(turn),
                                       in_units(options.clock->increment))
                         : "go" + limits;
  }

  EngineLink link_;
  bool is_ucci_;
  std::set<std::string> known_options_;
};

}  // namespace

std::unique_ptr<Thinker> make_uci_thinker(Player player) {
  return std::make_unique<UciThinker>(std::move(player));
}

}  // namespace plywise::detail
