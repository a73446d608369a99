#include "games/connect4/knowledge.hpp"
#include "players/exact_answers_for.hpp"

namespace plywise::connect4 {

const detail::Descriptor& descriptor() {
  static const detail::ExactAnswersFor<Knowledge> exact_answers;
  static const detail::Descriptor described{
      .family = "connect4",
      .names = {"connect4[:W,H]"},
      .start = start,
      .exact = &exact_answers,
      .has_scored_lines = true,
  };
  return described;
}

}  // namespace plywise::connect4
