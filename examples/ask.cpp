// Asks the library its three questions about a tic-tac-toe board, such as xo./oox/x..
#include <iostream>
#include <plywise/plywise.hpp>

int main(int count, char** arguments) {
  try {
    const plywise::Game game("tictactoe", {.position = count > 1 ? arguments[1] : "........."});

    const plywise::Solution solution = plywise::solve(game);
    std::cout << "with perfect play: " << plywise::to_string(solution.result) << '\n';

    const plywise::Expectation expectation = plywise::expect(game, {.rewards = {20, 10, -20}});
    std::cout << "against random play: " << expectation.value << '\n';

    const plywise::Player player("alphabeta");
    const plywise::BestMove best = plywise::best(game, player);
    std::cout << "alphabeta plays " << best.move << " after " << best.nodes << " nodes\n";

    const plywise::MatchResult result =
        plywise::match(game, player, plywise::Player("random"), {.games = 100, .seed = 1});
    std::cout << "and wins " << result.wins << " of 100 games against random\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
