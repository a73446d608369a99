#include "games/connect4/solver/solver.hpp"

#include "games/connect4/solver/search.hpp"

namespace plywise::connect4 {
namespace {

template <class Bits, bool IsStandard = false, Vectors Instructions = Vectors::portable>
class SolverOf final : public Solver {
 public:
  SolverOf(int width, int height, MemoryAccount& memory) : shared_({width, height}, memory) {}

  int score(const Position& position, int least, int most, Worker& worker) override {
    worker.visit();
    const Layout<Bits>& layout = shared_.layout;
    const int stones = position.stones();
    const Node root =
        node_of(layout, position.bits(layout, position.to_move()), position.bits(layout), stones);
    const auto cut = [&](int score) { return std::clamp(score, least, most); };
    if (position.is_over()) return cut(position.winner() ? -layout.win_score(stones) : 0);
    if ((threats_of(layout, root.mover, root.taken) & layout.playable(root.taken)) != 0)
      return cut(layout.win_score(stones + 1));
    if (root.moves == 0) return cut(-layout.win_score(stones + 2));

    Search<Bits, IsStandard, Instructions> search(shared_, worker);
    int lower = least;
    int upper = most;
    const auto ask = [&](int beta) {
      if (beta <= lower || beta > upper) return;
      const int found = search.bound(root, beta);
      (found >= beta ? lower : upper) = std::clamp(found, lower, upper);
    };
    // A quick win is far cheaper to find by asking for one, as that keeps the search shallow.
    if (const int quick = layout.win_score(stones + quick_plies); quick > 3) {
      ask(quick);
      ask(1 - quick);
    }
    // Then it asks who wins, and whether the winner could be faster until it cannot (MTD).
    // NOLINTNEXTLINE(bugprone-infinite-loop): ask() moves one of them
    while (lower < upper) ask(std::clamp(1, lower + 1, upper));
    return lower;
  }

 private:
  static constexpr int quick_plies = 14;

  Shared<Bits> shared_;
};

}  // namespace

std::unique_ptr<Solver> Solver::make(int width, int height, MemoryAccount& memory,
                                     Vectors vectors) {
  if (width == standard_layout.width && height == standard_layout.height) {
    if (vectors == Vectors::avx512)
      return std::make_unique<SolverOf<Narrow, true, Vectors::avx512>>(width, height, memory);
    if (vectors == Vectors::avx2)
      return std::make_unique<SolverOf<Narrow, true, Vectors::avx2>>(width, height, memory);
    return std::make_unique<SolverOf<Narrow, true>>(width, height, memory);
  }
  // The table of a key that fills the word cannot be small.
  const bool has_room = width * (height + 1) <= 56 || memory.room_mb() >= 32;
  if (fits<Narrow>(width, height) && has_room)
    return std::make_unique<SolverOf<Narrow>>(width, height, memory);
  return std::make_unique<SolverOf<Wide>>(width, height, memory);
}

}  // namespace plywise::connect4
