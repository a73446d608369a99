#include "plywise/grade.hpp"

#include <algorithm>
#include <tuple>

#include "core/call.hpp"
#include "core/chances.hpp"
#include "core/race.hpp"
#include "games/kinarow/rules/notation.hpp"
#include "games/kinarow/solver/ask_ahead.hpp"
#include "games/kinarow/solver/best_reply.hpp"
#include "games/kinarow/solver/layers.hpp"
#include "games/kinarow/solver/walk.hpp"
#include "games/kinarow/state.hpp"
#include "players/strategies.hpp"

namespace plywise {
namespace {

using namespace kinarow;
using detail::move_names;

constexpr int most_cells_examined_in_full = 16;

bool ranks_above(const Blunder& a, const Blunder& b) {
  const auto drop = [](const Blunder& x) {
    return static_cast<int>(x.before) - static_cast<int>(x.after);
  };
  if (a.cost != b.cost) return a.cost > b.cost;
  return drop(a) > drop(b);
}

class Grader {
 public:
  Grader(const Game& start, const Player& player, const GradeOptions& options, const Budget& budget)
      : options_(options),
        root_(detail::unfinished_position(start)),
        plies_(size_of(root_.empty())),
        call_(budget),
        oracle_(root_.geometry(), call_.memory),
        player_(detail::strategy_of(player.spec(), oracle_, plies_, options.seed, call_.meter)),
        opponent_(detail::strategy_of(options.opponent.spec(), oracle_, plies_, options.seed,
                                      call_.meter)),
        examines_all_(
            options.all_boards.value_or(!player_.ask && plies_ <= most_cells_examined_in_full)),
        met_(oracle_.keys().key_words(), 0, call_.memory) {
    grade_.start = start;
    grade_.player = player.name();
    grade_.opponent = options.opponent.name();
    grade_.rewards = in_lowest_terms(options.rewards);
    grade_.notes = player_.notes;
    const auto [least, most] =
        std::minmax({grade_.rewards.win, grade_.rewards.draw, grade_.rewards.loss});
    reward_range_ = most - least;
    range_by_chance_ = reward_range_ * player_.odds.random_share;
    for (int ply = 0; ply < plies_; ++ply)
      grade_.by_stones.push_back({size_of(root_.stones().taken()) + ply});
  }

  Grade run() {
    if (options_.seat != Side::second) grade_.first = grade_seat(Side::first);
    if (options_.seat != Side::first) grade_.second = grade_seat(Side::second);
    if (examines_all_) examine_the_rest();
    std::erase_if(grade_.by_stones, [](const BlunderTally& tally) { return tally.positions == 0; });
    return grade_;
  }

 private:
  SeatGrade grade_seat(Side seat) {
    SeatGrade result;
    ask_ahead(opponent_, root_, {other(seat)}, call_.meter);
    const auto reply =
        BestReply::make(oracle_, {grade_.rewards, seat, opponent_, false}, plies_, call_.memory);
    std::tie(result.optimal_chances, result.attainable) = race(call_.meter, [&](Worker& worker) {
      const Result for_mover = oracle_.result(root_, worker);
      return std::pair(reply->chances(root_, worker),
                       root_.to_move() == seat ? for_mover : reversed(for_mover));
    });

    Worker worker(call_.meter);
    const Walk::Summary summary =
        Walk(player_, seat, opponent_, oracle_, call_.meter)
            .run(root_, [&](const Walk::Visit& visit) { meet(visit, *reply, result, worker); });
    result.chances = summary.chances;
    result.value = result.chances.value(grade_.rewards);
    result.optimal_value = result.optimal_chances.value(grade_.rewards);
    result.regret = result.optimal_value - result.value;
    result.guaranteed = summary.worst;
    if (summary.losing_line) result.losing_line = move_names(*summary.losing_line);
    return result;
  }

  void meet(const Walk::Visit& visit, BestReply& reply, SeatGrade& seat, Worker& worker) {
    if (examines_all_) {
      const exact::Key key = key_of(visit.position);
      met_.store(key, key.hash(), true);
    }
    ++seat.boards;
    ++tally_of(visit.position).positions;
    seat.missing += visit.judged.choice.missing ? 1 : 0;
    if (visit.judged.blunders == 0) return;
    ++seat.blunders;
    ++tally_of(visit.position).reached;

    auto& list = seat.costliest;
    const bool is_full = list.size() == options_.listed;
    if (is_full && (list.empty() || !may_outrank(visit, list.back()))) return;
    const Rational reach = fraction(visit.reach, visit.scale);
    const Rational cost = sgn(reach) > 0 ? reach * value_given_up(visit, reply, worker) : reach;
    if (is_full && cost < list.back().cost) return;
    Blunder blunder = described(visit.position, visit.judged, worker);
    blunder.line = move_names(visit.line());
    blunder.reach = reach;
    blunder.cost = cost;
    list.insert(std::upper_bound(list.begin(), list.end(), blunder, ranks_above),
                std::move(blunder));
    list.resize(std::min(list.size(), options_.listed));
  }

  /// No blunder costs more than its chance of being played times the range of the rewards.
  [[nodiscard]] bool may_outrank(const Walk::Visit& visit, const Blunder& last) const {
    const bool is_only_by_chance = (visit.judged.blunders & visit.judged.choice.moves) == 0;
    const Rational& most = is_only_by_chance ? range_by_chance_ : reward_range_;
    const int order = cmp(visit.reach * most.get_num() * last.cost.get_den(),
                          last.cost.get_num() * most.get_den() * visit.scale);
    return order > 0 || (order == 0 && (last.before != Result::win || last.after != Result::loss));
  }

  Rational value_given_up(const Walk::Visit& visit, BestReply& reply, Worker& worker) const {
    const Rational best = reply.chances(visit.position, worker).value(grade_.rewards);
    Rational lost = 0;
    for (const Cell cell : Cells(visit.judged.blunders)) {
      lost += player_.probability(visit.position, visit.judged.choice, cell) *
              (best - reply.chances(after(visit.position, cell), worker).value(grade_.rewards));
    }
    return lost;
  }

  Blunder described(const Position& position, const Judged& judged, Worker& worker) {
    Blunder blunder;
    blunder.position = write_board(position);
    blunder.to_move = position.to_move();
    blunder.moves = move_names(Cells(judged.blunders));
    blunder.best = move_names(Cells(oracle_.keeping_moves(position, position.empty(), worker)));
    blunder.after = blunder.before = oracle_.result(position, worker);
    for (const Cell cell : Cells(judged.blunders)) {
      blunder.probability += player_.probability(position, judged.choice, cell);
      blunder.after =
          std::min(blunder.after, reversed(oracle_.result(after(position, cell), worker)));
    }
    return blunder;
  }

  void examine_the_rest() {
    Worker worker(call_.meter);
    for (Layers layer(root_, false, call_.memory); layer.size() > 0; layer.advance(worker)) {
      if (options_.seat && layer[0].to_move() != options_.seat) continue;
      for (std::size_t from = 0; from < layer.size(); from += batch_size) {
        examine_unmet(layer.unfinished(from, batch_size), worker);
      }
    }
    grade_.positions = grade_.blunders = 0;
    for (const BlunderTally& tally : grade_.by_stones) {
      *grade_.positions += tally.positions;
      *grade_.blunders += tally.reached + tally.unreached;
    }
  }

  void examine_unmet(std::vector<Position> positions, Worker& worker) {
    std::erase_if(positions, [&](const Position& position) {
      const exact::Key key = key_of(position);
      return met_.find(key, key.hash()) != exact::Entry::absent;
    });
    const std::vector<Judged> judged = judge(player_, positions, oracle_, call_.meter);
    for (std::size_t index = 0; index < positions.size(); ++index) {
      ++tally_of(positions[index]).positions;
      if (judged[index].blunders == 0) continue;
      ++tally_of(positions[index]).unreached;
      if (grade_.unreached.size() < options_.listed) {
        grade_.unreached.push_back(described(positions[index], judged[index], worker));
      }
    }
  }

  [[nodiscard]] exact::Key key_of(const Position& position) const {
    return oracle_.keys().literal(position.stones(), 0);
  }

  BlunderTally& tally_of(const Position& position) {
    return grade_.by_stones[static_cast<std::size_t>(plies_ - size_of(position.empty()))];
  }

  const GradeOptions& options_;
  const Position& root_;
  int plies_;
  detail::Call call_;
  Oracle oracle_;
  Strategy player_;
  Strategy opponent_;
  bool examines_all_;
  exact::Memo met_;
  Rational reward_range_;
  Rational range_by_chance_;
  Grade grade_;
};

}  // namespace

Grade grade(const Game& start, const Player& player, const GradeOptions& options,
            const Budget& budget) {
  return Grader(start, player, options, budget).run();
}

}  // namespace plywise
