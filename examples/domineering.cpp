// Domineering: one side lays dominoes upright and the other across. Who cannot move has lost.
#include <iostream>
#include <plywise/rules.hpp>

using plywise::Side;

struct Domineering {
  struct State {
    std::uint64_t covered;
    Side mover;
    bool operator==(const State&) const = default;
  };
  using Move = unsigned;  // the domino's first cell, counted row by row

  unsigned size;

  static State start() { return {0, Side::first}; }
  static Side to_move(const State& state) { return state.mover; }
  static Side winner(const State& state) { return other(state.mover); }
  static std::size_t hash(const State& state) { return state.covered; }

  [[nodiscard]] std::vector<Move> moves(const State& state) const {
    std::vector<Move> free;
    const bool is_upright = state.mover == Side::first;
    for (unsigned row = 0; row + (is_upright ? 1 : 0) < size; ++row) {
      for (unsigned column = 0; column + (is_upright ? 0 : 1) < size; ++column) {
        const Move cell = row * size + column;
        if ((state.covered & domino(state, cell)) == 0) free.push_back(cell);
      }
    }
    return free;
  }

  [[nodiscard]] State play(const State& state, Move cell) const {
    return {state.covered | domino(state, cell), other(state.mover)};
  }

  [[nodiscard]] std::uint64_t domino(const State& state, Move cell) const {
    return (1ULL | 1ULL << (state.mover == Side::first ? size : 1)) << cell;
  }
};

int main() try {
  for (unsigned size = 2; size <= 5; ++size) {
    const plywise::Game game = plywise::game_of(Domineering{size}, {.name = "domineering"});
    plywise::check_rules(game);
    std::cout << size << " x " << size << ": " << to_string(plywise::solve(game).result) << '\n';
  }

  const Domineering rules{4};
  const auto first_free = plywise::player_of<Domineering>(
      "first free", [&](const auto& state) { return rules.moves(state).front(); });
  const plywise::Grade grade = plywise::grade(plywise::game_of(rules), first_free);
  std::cout << "the first free cell wins " << grade.first.value().chances.win << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
