#include "support/proofs.hpp"

#include "games/kinarow/state.hpp"

namespace plywise::test {

Game lively_game(Random& random, int empty_cells) {
  while (true) {
    Game game(empty_cells <= 12
                  ? pick(random, {"mnk:4,3,3", "mnk:4,4,3", "mnk:7,2,3", "mnk:4,4,4", "mnk:5,4,4",
                                  "mnk:5,5,4", "mnk:12,1,3"})
                  : pick(random, {"mnk:5,5,4", "mnk:6,4,4", "mnk:6,5,4", "mnk:8,4,4", "mnk:6,6,5"}),
              {.to_move = pick(random, {Side::first, Side::second})});
    for (int tries = 0; tries < 100; ++tries) {
      const std::vector<std::string> moves = game.legal_moves();
      if (std::ssize(moves) <= empty_cells) return game;
      const Side side = game.to_move();
      game.play(moves[random.below(moves.size())]);
      if (kinarow::position_of(game).winning_cells(side) != 0) game.undo();
    }
  }
}

certificate::Certificate unpacked(std::string_view bytes) {
  MemoryAccount memory(64);
  MemoryCharge charge(memory);
  return certificate::unpack(bytes, charge);
}

certificate::Certificate certificate_of(const Game& game) {
  return unpacked(prove(game, {.certificate = true}, {.threads = 1}).certificate);
}

testing::AssertionResult is_refused(const certificate::Certificate& proof, std::string_view cause) {
  const Verification verification = verify(pack(proof));
  if (!verification.valid() && verification.flaw.find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "expected '" << cause << "' in: " << verification.flaw;
}

}  // namespace plywise::test
