#include <fmt/format.h>

#include <set>

#include "core/call.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "games/descriptor.hpp"
#include "plywise/conformance.hpp"

namespace plywise {
namespace {

bool are_alike(const Game& a, const Game& b) {
  return a.position() == b.position() && a.to_move() == b.to_move() &&
         a.legal_moves() == b.legal_moves();
}

/// Checks one position, and the move that is played in it.
class Inspection {
 public:
  Inspection(const Game& game, Worker& worker)
      : game_(game), legal_(game.legal_moves()), worker_(worker) {}

  void check_position() const {
    require(!legal_.empty() || game_.outcome(), "a game without a move is over");
    require(std::set(legal_.begin(), legal_.end()).size() == legal_.size(),
            "each move has a name of its own");
    require(game_.state().perft(1, worker_) == legal_.size(), "perft counts the legal moves");
    const Board board = game_.board();
    require(std::ssize(board.squares) == std::ptrdiff_t{board.width} * board.height,
            "a board has all its squares");
    require(!accepts("no-such-move"), "a move that is not legal is refused");
    if (game_.state().descriptor().start == nullptr || game_.outcome()) return;
    require(are_alike(Game(game_.name(), {game_.position(), game_.to_move()}), game_),
            "a position is read as it is written");
  }

  [[nodiscard]] Game checked_move(Random& random) const {
    const std::string& move = legal_[random.below(legal_.size())];
    require(accepts(move), "a legal move is played by its name");
    Game next = game_;
    next.play(move);
    require(next.moves().back() == move, "a move keeps its name");
    require(game_.legal_moves() == legal_, "a copy of a game is independent of it");
    Game back = next;
    back.undo();
    require(are_alike(back, game_), "undo takes a move back");
    return next;
  }

 private:
  [[nodiscard]] bool accepts(const std::string& move) const {
    try {
      Game(game_).play(move);
      return true;
    } catch (const BrokenRule&) {
      throw;
    } catch (const InputError&) {
      return false;
    }
  }

  void require(bool holds, const char* rule) const {
    if (!holds)
      throw BrokenRule(rule, fmt::format("it fails in the position {}", quote(game_.position())));
  }

  const Game& game_;
  std::vector<std::string> legal_;
  Worker& worker_;
};

}  // namespace

void check_rules(const Game& game, const CheckOptions& options, const Budget& budget) {
  if (options.games < 1 || options.plies < 1)
    throw InputError("a check needs at least one game and one ply");
  Call call(budget);
  Worker worker(call.meter);
  game.state().check_rules(options, worker);
  Random random(options.seed);
  for (int round = 0; round < options.games; ++round) {
    Game now = game;
    for (int ply = 0;; ++ply) {
      call.meter.check();
      const Inspection inspection(now, worker);
      inspection.check_position();
      if (now.outcome() || ply == options.plies) break;
      now = inspection.checked_move(random);
    }
  }
}

}  // namespace plywise
