#include "match/openings.hpp"

#include "games/descriptor.hpp"
#include "players/random_opening.hpp"
#include "plywise/player.hpp"

namespace plywise {
namespace {

Rational lead_in(const Game& opening, std::uint64_t nodes) {
  return abs(best(opening, Player("engine"), {}, {.nodes = nodes}).score.value());
}

/// Each move is drawn from those that the engine, at a glance, finds nearly the best.
Game plausible_opening(Game game, Random& random) {
  constexpr int largest_loss = 60;
  Mover engine{Player("engine")};
  for (auto plies = 8 + random.below(5); plies > 0; --plies) {
    auto lines =
        engine.think(game, {.depth = 2, .multipv = 7}, {.tablebases = Tablebases("none")}).lines;
    const Rational least = lines.front().score.value() - largest_loss;
    std::erase_if(lines, [&](const Variation& line) { return line.score < least; });
    game.play(lines[random.below(lines.size())].move);
    if (game.outcome()) game.undo();
  }
  return game;
}

}  // namespace

Game opening_for_self_play(const Game& start, Random& random) {
  // Random moves spoil a formation of pieces, and a network learns mostly of games like its own.
  if (!start.state().descriptor().places_stones && random.below(3) > 0)
    return plausible_opening(start, random);
  constexpr int largest_lead = 250;  // A game that is already won teaches little.
  for (int tries = 1;; ++tries) {
    Game opening = detail::random_opening(start, 2 + static_cast<int>(random.below(5)), random);
    if (lead_in(opening, 2000) <= largest_lead || tries == 20) return opening;
  }
}

Game opening_for_match(const Game& start, Random& random) {
  constexpr int largest_lead = 100;
  Game fairest = start;
  std::optional<Rational> least;
  for (int tries = 0; tries < 60 && (!least || *least > largest_lead); ++tries) {
    const Game opening =
        detail::random_opening(start, 3 + static_cast<int>(random.below(3)), random);
    // A glance rules out most of them.
    Rational lead = lead_in(opening, 300);
    if (lead <= 2 * largest_lead) lead = lead_in(opening, 4000);
    if (least && lead >= *least) continue;
    least = lead;
    fairest = opening;
  }
  return fairest;
}

}  // namespace plywise
