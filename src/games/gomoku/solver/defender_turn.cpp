#include "games/gomoku/solver/defender_turn.hpp"

#include <algorithm>

namespace plywise::gomoku {
namespace {

/// How many answers to other moves are tried.
constexpr std::size_t most_siblings = 12;

Reply reply_of(const Answer& answer) {
  return {answer.reply, answer.step};
}

template <class List, class Item>
bool holds(const List& list, const Item& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

}  // namespace

GuidedSearch::Attempt GuidedSearch::DefenderTurn::answer_all() {
  const PatternBoard& board = field_.board;
  zone_ = field_.zone_here();
  const int ways_to_five = board.total(field_.attacker, fives);
  Points moves;
  if (ways_to_five == 1) moves.push_back(board.first(field_.attacker, Threat::five));
  if (ways_to_five == 0 && !answer_pass(moves)) return std::nullopt;
  is_outdated_ = is_outdated_ || mirrors_ != steps_.mirrors(guide_) ||
                 (ways_to_five == 0 && lists_needless_answer(moves));
  Points quiet;
  Points fours;
  for (const Point move : moves) {
    if (!board.is_legal(move)) {
      zone_.add_everything();  // More black stones might make the point legal.
      is_outdated_ = true;
    } else {
      (field_.block_of(move, pass_move) ? fours : quiet).push_back(move);
    }
  }
  // After a four and its block a step is played again, so the rest of it must be known by then.
  for (Points* const some : {&quiet, &fours}) {
    if (!answer_each(*some)) return std::nullopt;
    bring_step_up_to_date();
  }
  return Won{{pass_move, step_}, size_, zone_};
}

bool GuidedSearch::DefenderTurn::answer_pass(Points& moves) {
  ++search_.passes_;
  const Attempt won = attack_after(pass_move);
  --search_.passes_;
  if (!won) return false;
  zone_.add(won->zone.before_pass());
  const PatternBoard& board = field_.board;
  // A step that mirrors has the whole board as its zone, which after a pass would cost too much.
  const std::vector<int> symmetries = effort_ == Effort::full && search_.passes_ == 0
                                          ? symmetries_of(board.variant(), board.grid())
                                          : std::vector<int>();
  mirrors_ = !symmetries.empty();
  if (mirrors_) zone_.add_everything();
  for (int row = margin; row < margin + board.variant().height; ++row) {
    const auto index = static_cast<std::size_t>(row);
    for_each_in_row(won->zone.rings[0][index] & board.empty_rows()[index], row, [&](Point move) {
      const auto has_lesser = [&](int symmetry) {
        return image_of(board.variant(), move, symmetry) < move;
      };
      if (std::ranges::none_of(symmetries, has_lesser)) moves.push_back(move);
    });
  }
  return true;
}

bool GuidedSearch::DefenderTurn::answer_each(Points& moves) {
  const PatternBoard& board = field_.board;
  const auto is_answered = [&](Point move) { return answer(move); };
  // The strongest defences are the likeliest to break a strategy.
  std::sort(moves.begin(), moves.end(), [&](Point one, Point another) {
    return std::pair(board.prior(one), one) > std::pair(board.prior(another), another);
  });
  if (effort_ != Effort::full) return std::all_of(moves.begin(), moves.end(), is_answered);
  // A move that another thread has taken is put off (ABDADA).
  Points put_off;
  for (const Point move : moves) {
    const exact::Word hash = board.key_after(move);
    if (search_.busy_.contains(hash)) {
      put_off.push_back(move);
      continue;
    }
    const exact::BusyNodes::Mark mark(search_.busy_, hash, true);
    if (!answer(move)) return false;
  }
  return std::all_of(put_off.begin(), put_off.end(), is_answered);
}

bool GuidedSearch::DefenderTurn::answer(Point move) {
  const Attempt won = attack_after(move);
  if (won) zone_.add(won->zone);
  return won.has_value();
}

GuidedSearch::Attempt GuidedSearch::DefenderTurn::attack_after(Point move) {
  const std::optional<Reply> expected = prescribed(move);
  FixedList<Reply, most_siblings + 3> guides;
  const auto offer = [&](const std::optional<Reply>& reply) {
    if (reply && !holds(guides, *reply)) guides.push_back(*reply);
  };
  const std::optional<Reply> listed = steps_.listed(guide_, move);
  const std::optional<Reply> after_pass = !found_.empty() && found_[0].move == pass_move
                                              ? std::optional(reply_of(found_[0]))
                                              : std::nullopt;
  offer(listed);
  if (!field_.block_of(move, pass_move)) offer(after_pass);
  offer(expected);
  const std::size_t most = effort_ == Effort::full ? guides.size() + most_siblings : 0;
  for (std::size_t index = found_.size(); index-- > 0 && guides.size() < most;)
    offer(reply_of(found_[index]));

  field_.play(move);
  Attempt won = search_.attack(guides, effort_);
  field_.undo(move);
  if (!won) return won;
  size_ += won->size;
  if (!won->goes_without_saying) {
    found_.push_back({move, won->reply.move, won->reply.step});
    is_outdated_ = is_outdated_ || won->reply != expected;
  }
  return won;
}

std::optional<Reply> GuidedSearch::DefenderTurn::prescribed(Point move) const {
  const std::optional<Reply> otherwise = steps_.listed(step_, pass_move);
  if (move == pass_move) return otherwise;
  if (const std::optional<Reply> own = steps_.listed(step_, move)) return own;
  const auto block = field_.block_of(move, otherwise ? otherwise->move : pass_move);
  return block ? Reply{*block, step_} : otherwise;
}

bool GuidedSearch::DefenderTurn::lists_needless_answer(const Points& moves) const {
  for (std::size_t index = 0; index < steps_.answers(guide_); ++index) {
    const Point move = steps_.answer(guide_, index).move;
    if (move != pass_move && field_.board.is_empty(move) && !holds(moves, move)) return true;
  }
  return false;
}

void GuidedSearch::DefenderTurn::bring_step_up_to_date() {
  if (!std::exchange(is_outdated_, false)) return;
  // Where a pass needs no reply, the commonest takes its place.
  const auto uses = [&](const Answer& one) {
    return std::count_if(found_.begin(), found_.end(),
                         [&](const Answer& other) { return reply_of(other) == reply_of(one); });
  };
  Answers listed;
  if (!found_.empty()) {
    const Answer usual = found_[0].move == pass_move
                             ? found_[0]
                             : std::ranges::max(found_, {}, [&](const Answer& one) {
                                 return std::pair(uses(one), one.move);
                               });
    listed.push_back({pass_move, usual.reply, usual.step});
    for (const Answer& answer : found_) {
      if (answer.move == pass_move) continue;
      if (reply_of(answer) != reply_of(usual) || field_.block_of(answer.move, usual.reply))
        listed.push_back(answer);
    }
  }
  step_ = steps_.share(listed, size_, mirrors_);
}

}  // namespace plywise::gomoku
