#include "plywise/position_grade.hpp"

#include <algorithm>

#include "exact/solution.hpp"
#include "games/state.hpp"
#include "players/exact_answers.hpp"

namespace plywise {
namespace {

/// A blunder is the plainer the nearer the end that it misses or brings about.
std::pair<int, int> harm_of(const Mistake& mistake) {
  const auto& [best, played] = std::tie(mistake.best, mistake.played);
  const int fall = static_cast<int>(best.result) - static_cast<int>(played.result);
  if (fall == 0) return {0, std::abs(best.plies.value_or(0) - played.plies.value_or(0))};
  return {fall, -std::min(best.plies.value_or(INT32_MAX), played.plies.value_or(INT32_MAX))};
}

void count_move(MistakeTally& tally, MoveQuality quality) {
  ++tally.positions;
  if (quality != MoveQuality::best)
    ++(quality == MoveQuality::blunder ? tally.blunders : tally.inaccuracies);
}

}  // namespace

struct PositionGrader::State {
  State(const Player& player, const PositionGradeOptions& options)
      : listed(options.listed), mover(player, options.seed) {
    grade.player = player.name();
  }

  SolvedMove judged(const Game& game, const std::string& move, const Solution& whole,
                    const Budget& budget) {
    const Game next = detail::played(game, {&move, 1});
    const Solution reply = solver.solve(next, budget);
    const bool moves_again = next.to_move() == game.to_move();
    const exact::Verdict verdict{moves_again ? reply.result : reversed(reply.result),
                                 reply.plies ? std::optional(*reply.plies + 1) : std::nullopt};
    return {move, verdict.result, verdict.plies,
            exact::quality_of(verdict, {whole.result, whole.plies}),
            reply.score ? std::optional(-*reply.score) : std::nullopt};
  }

  /// The right move is looked for only if the mistake makes the list.
  void keep(Mistake mistake, const Solution& whole, const Budget& budget) {
    const auto place =
        std::ranges::upper_bound(grade.worst, harm_of(mistake), std::greater(), harm_of);
    if (place - grade.worst.begin() >= static_cast<std::ptrdiff_t>(listed)) return;
    for (const std::string& move : mistake.game.legal_moves()) {
      mistake.best = judged(mistake.game, move, whole, budget);
      if (mistake.best.quality == MoveQuality::best) break;
    }
    grade.worst.insert(place, std::move(mistake));
    if (grade.worst.size() > listed) grade.worst.pop_back();
  }

  std::size_t listed;
  Mover mover;
  Solver solver{{.moves = false}};
  PositionGrade grade;
};

PositionGrader::PositionGrader(const Player& player, const PositionGradeOptions& options)
    : state_(std::make_unique<State>(player, options)) {}
PositionGrader::PositionGrader(PositionGrader&&) noexcept = default;
PositionGrader& PositionGrader::operator=(PositionGrader&&) noexcept = default;
PositionGrader::~PositionGrader() = default;

MoveQuality PositionGrader::add(const Game& game, const Budget& budget,
                                std::optional<std::uint64_t> number) {
  detail::exact_answers(game);
  // The player and the judge each keep a table.
  Budget half = budget;
  half.memory_mb = std::max<std::size_t>(budget.memory_mb / 2, 1);
  const std::string move = state_->mover.think(game, {}, half).move;
  half.time.reset();
  const Solution whole = state_->solver.solve(game, half);
  const SolvedMove played = state_->judged(game, move, whole, half);

  PositionGrade& grade = state_->grade;
  if (played.quality != MoveQuality::best)
    state_->keep(
        {game, number.value_or(grade.positions + 1), played, {"", whole.result, whole.plies}},
        whole, half);
  const auto stones = static_cast<std::size_t>(std::ranges::count_if(
      game.board().squares, [](const Square& square) { return square.owner.has_value(); }));
  grade.by_stones.resize(std::max(grade.by_stones.size(), stones + 1));
  count_move(grade.by_stones[stones], played.quality);
  count_move(grade, played.quality);
  return played.quality;
}

const PositionGrade& PositionGrader::grade() const {
  return state_->grade;
}

}  // namespace plywise
