// How much the Gomoku search prunes, reduces and extends. Depths are in sixteenths of a ply, odds
// in 1024ths of a unit, and a slope is for each ply. docs/benchmarks.md tells how each figure in
// Elo was measured.
#pragma once

#include "search/forecast.hpp"
#include "search/tuner.hpp"

namespace plywise::gomoku {

constexpr search::OddsWeights odds_when_free{.base = -297,
                                             .first = -256,
                                             .number = -107,
                                             .plies = -56,
                                             .cut = 973,
                                             .improving = 287,
                                             .lead = 149,
                                             .shortfall = 47};
constexpr search::OddsWeights odds_under_threat{.base = -307,
                                                .first = 307,
                                                .number = -76,
                                                .plies = -71,
                                                .cut = 1188,
                                                .improving = 113,
                                                .lead = 91,
                                                .shortfall = 23};

struct Amounts {
  search::Tuner tuned{};

  int aspiration = tuned("gomoku.aspiration", 32, 6, 80);
  int counter_cost = tuned("gomoku.counter_cost", 5, 1, 16);
  int defence_cost = tuned("gomoku.defence_cost", 9, 2, 16);
  int singular_depth = tuned("gomoku.singular_depth", 112, 48, 160);
  int singular_slope = tuned("gomoku.singular_slope", 4, 1, 16);
  // +6 ± 9 Elo at 12, and +5 ± 9 at 16
  int singular_more = tuned("gomoku.singular_more", 8, 0, 16);
  int plural_cost = tuned("gomoku.plural_cost", 10, 0, 48);
  int unknown_depth = tuned("gomoku.unknown_depth", 70, 32, 160);
  // +13 ± 9 Elo
  int raised_alpha = tuned("gomoku.raised_alpha", 16, 0, 32);

  int razor_base = tuned("gomoku.razor_base", 68, 0, 200);
  int razor_slope = tuned("gomoku.razor_slope", 148, 30, 260);
  int standing_base = tuned("gomoku.standing_base", 20, 0, 120);
  int standing_slope = tuned("gomoku.standing_slope", 80, 30, 200);

  int lead_extension = tuned("gomoku.lead_extension", 3, 0, 8);
  // The share of the stones' correction that is used: +6 ± 7 Elo at 40 to 50, and far worse at 70.
  int stones_percent = tuned("gomoku.stones_percent", 22, 0, 100);

  // Ordering, pruning and reducing by odds, in place of histories and a count of moves: +79 ± 28
  // Elo with the two amounts above. A prior's weights are for each of its steps.
  int prior_odds = tuned("gomoku.prior_odds", 15, 6, 26);
  int defence_prior_odds = tuned("gomoku.defence_prior_odds", 18, 6, 30);
  int threat_odds = tuned("gomoku.threat_odds", 250, 0, 1000);
  int recalled_odds = tuned("gomoku.recalled_odds", -900, -2000, 0);
  int learning_rate = tuned("gomoku.learning_rate", 380, 0, 800);

  int hopeless_base = tuned("gomoku.hopeless_base", 3790, 2000, 6000);
  int hopeless_slope = tuned("gomoku.hopeless_slope", 430, 100, 1000);
  int hopeless_standing = tuned("gomoku.hopeless_standing", 85, 0, 150);
  int hopeless_defence = tuned("gomoku.hopeless_defence", 510, -500, 2000);
  int hopeless_principal = tuned("gomoku.hopeless_principal", 1020, 0, 3000);

  int late_free = tuned("gomoku.late_free", 2660, 500, 4000);
  int late_base = tuned("gomoku.late_base", 108, 40, 240);
  int late_slope = tuned("gomoku.late_slope", 42, 0, 120);
  int late_standing = tuned("gomoku.late_standing", 40, 0, 100);
  int late_counter = tuned("gomoku.late_counter", 16, 0, 64);
  int late_defence = tuned("gomoku.late_defence", 85, 0, 120);

  static void list_retired(const search::Tuner& retired) {
    retired("gomoku.late_percent", 34, 10, 80);
    retired("gomoku.late_promise", 9, 0, 32);
    retired("gomoku.defences_slope", 10, 0, 20);
    retired("gomoku.moves_slope", 12, 4, 40);
    retired("gomoku.rising_moves_slope", 30, 8, 60);
    retired("gomoku.moves_base", 3, 1, 8);
    retired("gomoku.history_order", 21, 0, 80);
    retired("gomoku.killer_order", 100, 0, 200);
    retired("gomoku.counter_order", 134, 0, 200);
  }
};

}  // namespace plywise::gomoku
