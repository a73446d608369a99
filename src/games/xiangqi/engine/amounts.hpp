// How much the Xiangqi search prunes, reduces and extends. Depths are in sixteenths of a ply, and a
// slope is for each ply. docs/benchmarks.md tells how each figure in Elo was measured.
#pragma once

#include "search/tuner.hpp"

namespace plywise::xiangqi {

struct Amounts {
  search::Tuner tuned{};

  int aspiration = tuned("xiangqi.aspiration", 28, 6, 60);
  int evasion_cost = tuned("xiangqi.evasion_cost", 3, 0, 16);
  int singular_depth = tuned("xiangqi.singular_depth", 96, 48, 160);
  int singular_more = tuned("xiangqi.singular_more", 8, 0, 16);
  int singular_gap = tuned("xiangqi.singular_gap", 60, 10, 160);
  int plural_cost = tuned("xiangqi.plural_cost", 16, 0, 48);
  int singular_slope = tuned("xiangqi.singular_slope", 2, 1, 10);
  int unknown_depth = tuned("xiangqi.unknown_depth", 68, 32, 160);
  // +11 ± 8 Elo
  int unknown_principal_depth = tuned("xiangqi.unknown_principal_depth", 48, 32, 160);
  // +5 ± 8 Elo, at 16
  int raised_alpha = tuned("xiangqi.raised_alpha", 10, 0, 32);

  int razor_base = tuned("xiangqi.razor_base", 300, 50, 800);
  int razor_curve = tuned("xiangqi.razor_curve", 240, 50, 600);
  int standing_depth = tuned("xiangqi.standing_depth", 96, 16, 192);
  int standing_base = tuned("xiangqi.standing_base", 0, -40, 120);
  int standing_slope = tuned("xiangqi.standing_slope", 69, 30, 200);
  int standing_relief = tuned("xiangqi.standing_relief", 36, 0, 140);
  int pass_base = tuned("xiangqi.pass_base", 54, 24, 96);
  int pass_slope = tuned("xiangqi.pass_slope", 6, 0, 8);
  int pass_lead = tuned("xiangqi.pass_lead", 13, 3, 40);

  int late_percent = tuned("xiangqi.late_percent", 30, 8, 60);
  int late_base = tuned("xiangqi.late_base", -7, -16, 32);
  int late_history = tuned("xiangqi.late_history", 15, 0, 32);
  int late_refuted = tuned("xiangqi.late_refuted", 11, 0, 40);
  int late_check = tuned("xiangqi.late_check", 14, 0, 48);
  int late_capture = tuned("xiangqi.late_capture", 19, 0, 48);
  // +7 ± 6 Elo
  int late_capture_history = tuned("xiangqi.late_capture_history", 27, 0, 64);
  // +7 ± 6 Elo
  int late_escape = tuned("xiangqi.late_escape", 14, 0, 48);
  int late_principal = tuned("xiangqi.late_principal", 7, 0, 32);
  int evasion_percent = tuned("xiangqi.evasion_percent", 25, 0, 60);
  int moves_base = tuned("xiangqi.moves_base", 4, 1, 12);
  int moves_curve = tuned("xiangqi.moves_curve", 16, 4, 48);

  int futile_depth = tuned("xiangqi.futile_depth", 112, 16, 192);
  int futile_base = tuned("xiangqi.futile_base", 90, 0, 240);
  int futile_slope = tuned("xiangqi.futile_slope", 64, 20, 160);
  int losing_slope = tuned("xiangqi.losing_slope", 210, 20, 300);
  int history_slope = tuned("xiangqi.history_slope", 3600, 1000, 12000);
  int leaf_loss = tuned("xiangqi.leaf_loss", 110, 0, 300);
  int sound_loss = tuned("xiangqi.sound_loss", 140, 0, 400);
  // The two together: +7 ± 6 Elo
  int sound_percent = tuned("xiangqi.sound_percent", 12, 0, 50);
  int sound_history = tuned("xiangqi.sound_history", 340, 0, 1000);
  int leaf_hope = tuned("xiangqi.leaf_hope", 290, 0, 500);

  int decisive_lead = tuned("xiangqi.decisive_lead", 620, 0, 1000);
  int decisive_danger_free = tuned("xiangqi.decisive_danger_free", 3, 0, 8);
  int decisive_standing_depth = tuned("xiangqi.decisive_standing_depth", 56, 16, 192);
  int decisive_aspiration = tuned("xiangqi.decisive_aspiration", 25, 0, 50);
  int decisive_singular = tuned("xiangqi.decisive_singular", 8, 0, 50);
  // No lead is greater than 3000, so the network is never left out: +10 ± 8 Elo over 450.
  int network_lead = tuned("xiangqi.network_lead", 3000, 0, 3000);
  int danger_cornered = tuned("xiangqi.danger_cornered", 4, 0, 10);
  // 9 gains a few Elo in quick games, but sees some short mates three plies later.
  int danger_free = tuned("xiangqi.danger_free", 7, 0, 12);
  int danger_standing = tuned("xiangqi.danger_standing", 105, 0, 600);
  int danger_pass = tuned("xiangqi.danger_pass", 32, 0, 64);
  int danger_late = tuned("xiangqi.danger_late", 1, 0, 16);
  int danger_moves = tuned("xiangqi.danger_moves", 1, 0, 8);
  int danger_futile = tuned("xiangqi.danger_futile", 220, 0, 600);

  int bonus_base = tuned("xiangqi.bonus_base", 10, 0, 32);
  int bonus_slope = tuned("xiangqi.bonus_slope", 225, 40, 600);
  int malus_slope = tuned("xiangqi.malus_slope", 360, 40, 600);
  int recalled_slope = tuned("xiangqi.recalled_slope", 220, 0, 600);
  int surprise_slope = tuned("xiangqi.surprise_slope", 160, 0, 500);
  int unanswered_slope = tuned("xiangqi.unanswered_slope", 48, 0, 200);
  int swing_slope = tuned("xiangqi.swing_slope", 10, 0, 20);
  int swing_usual = tuned("xiangqi.swing_usual", 40, -20, 120);
  int swing_most = tuned("xiangqi.swing_most", 700, 100, 2000);

  // The network's priors, in the units of history: +39 ± 33 Elo before they were tuned.
  int prior_order = tuned("xiangqi.prior_order", 52, 0, 160);
  int prior_share = tuned("xiangqi.prior_share", 68, 0, 160);
  int prior_lead = tuned("xiangqi.prior_lead", 116, 0, 320);
  // In their place, if there are none.
  int check_order = tuned("xiangqi.check_order", 10000, 0, 30000);
  int threat_order = tuned("xiangqi.threat_order", 7000, 0, 30000);

  int material_percent = tuned("xiangqi.material_percent", 26, 0, 100);
  int structure_percent = tuned("xiangqi.structure_percent", 19, 0, 100);
  int sequence_percent = tuned("xiangqi.sequence_percent", 55, 0, 100);
  int majors_percent = tuned("xiangqi.majors_percent", 30, 0, 100);
};

}  // namespace plywise::xiangqi
