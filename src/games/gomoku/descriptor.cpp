#include "exact/proof_attempt.hpp"
#include "games/gomoku/engine/amounts.hpp"
#include "games/gomoku/engine/nnue.hpp"
#include "games/gomoku/records/formats.hpp"
#include "games/gomoku/renju_opening.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/gomoku/solver/prover.hpp"
#include "games/gomoku/state.hpp"
#include "games/gomoku/swap2.hpp"

namespace plywise::gomoku {
namespace {

constexpr search::Levels levels{{
    {2, 700, 10},
    {2, 220, 10},
    {1, 920},
    {1, 345},
    {2, 220},
    {3, 100},
    {5, 80},
    {7, 65},
    {9, 60},
    {search::deepest_ply, 0},
}};

void prove(exact::ProofAttempt& attempt) {
  if (const auto outcome = attempt.game.outcome()) {
    if (attempt.options.certificate &&
        (outcome->line.empty() || attempt.proof.result == Result::win))
      throw InputError("the game is already over, so there is no strategy to certify");
    return;
  }
  const Position& position = position_of(attempt.game);
  if (position.passes() > 0)
    throw InputError("a second pass would draw, and a proof has no passes; give the board alone");
  exact::ProofTable& table = attempt.open_table(50);
  StepStore steps(position.variant(), attempt.call.memory);
  const std::size_t thread_kb = (attempt.call.memory.room_mb() << 8U) /
                                static_cast<std::size_t>(attempt.call.meter.threads());
  Prover prover(table, steps, std::min<std::size_t>(thread_kb, 256 << 10U) << 10U);
  const auto win =
      attempt.search([&](Worker& worker) { return prover.settle(position, worker); },
                     {[&] { return steps.words(); }, [&](auto words) { steps.restore(words); }});
  if (!win) return;
  attempt.settle(win->move ? Result::win : Result::loss);
  if (win->move) attempt.proof.move = name_of(position.variant(), *win->move);
  attempt.close_table();
  prover.write(position.variant(), *win, attempt.certificate, attempt.call.memory,
               attempt.body_charge);
  attempt.check();
}

}  // namespace

const detail::Descriptor& descriptor() {
  static const detail::Descriptor described{
      .family = "gomoku",
      .names = {"gomoku[:N]", "standard[:N]", "renju"},
      .start = start,
      .engine = {.levels = levels,
                 .ratings = {100, 240, 570, 870, 1200, 1500, 1780, 2020, 2270, 2800},
                 .parameters = search::parameters_of<Amounts>,
                 .check_weights = [](const nn::Weights& weights) { network_from(weights); }},
      .prove = prove,
      .swap2 = &swap2,
      .open = [](const Game& game, std::string_view rule) -> std::unique_ptr<detail::Opening> {
        return std::make_unique<RenjuOpening>(game, rule);
      },
      .protocols = {"gomocup"},
      .record_formats = {&formats::sgf, &formats::psq, &formats::rif, &formats::renlib},
      .move_lists = &formats::lists_of_points,
      .has_rules_in_records = true,
      .places_stones = true,
  };
  return described;
}

}  // namespace plywise::gomoku
