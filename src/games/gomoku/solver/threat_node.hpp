// Gomoku and Renju as df-pn sees them. What it finds is a victory by continuous threats (VCT).
//
// The attacker tries only moves near the stones, so a failure proves nothing. The defender gets
// every move on the board: it first passes, and the win that follows shows which moves could make
// a difference. The reason for a win is the step that holds its strategy.
#pragma once

#include "exact/proof_search.hpp"
#include "games/gomoku/solver/field.hpp"

namespace plywise::gomoku {

class ThreatNode {
 public:
  /// A win in a like position, which is tried first.
  struct Guide {
    Point reply = pass_move;
    StepId step = no_step;
  };

  struct Child {
    exact::ProofKey key;
    exact::Costs guess;
    Point move;
    Guide guide;
    int passes;  // on the way to it
  };

  static constexpr std::size_t widest = 32;
  static constexpr float patience = 2;

  explicit ThreatNode(Field& field) : field_(field) {}
  ThreatNode(const ThreatNode& parent, const Child& child);
  ThreatNode(const ThreatNode&) = delete;
  ThreatNode& operator=(const ThreatNode&) = delete;
  ~ThreatNode();

  // As ProofVisit has them. glance() comes first.
  std::optional<exact::Finding> glance(bool is_first_visit);
  std::optional<Child> next();
  [[nodiscard]] static std::size_t width(std::uint32_t work);
  [[nodiscard]] float children_to_come() const;
  void refute(const Child& child, const exact::Finding& found);
  [[nodiscard]] static bool needs(const Child& /*child*/) { return true; }
  [[nodiscard]] static exact::Finding succeed(const Child& child, const exact::Finding& found);
  exact::Finding fail();

 private:
  [[nodiscard]] bool attacks() const { return field_.board.mover() == field_.attacker; }
  void list_attacks();
  void list_defences();
  void list_defences_in(const Rows& points);
  void list(Point point);
  [[nodiscard]] Child attack_at(Point point) const;
  [[nodiscard]] Child defence_at(Point point) const;
  [[nodiscard]] Zone zone_of(const Answer& answer) const;

  Field& field_;
  std::optional<Point> entered_by_;
  Guide guide_;
  int passes_ = 0;
  int most_prior_ = INT32_MIN;
  std::vector<std::pair<int, Point>> moves_;  // a heap of those not handed out, with their ranks
  std::vector<Answer> answers_;
  bool awaits_pass_ = false;
  bool relies_on_foul_ = false;
};

}  // namespace plywise::gomoku
