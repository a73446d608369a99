#include "games/xiangqi/engine/search_game.hpp"

#include "games/xiangqi/endings/appraisal.hpp"
#include "games/xiangqi/engine/static_exchange.hpp"
#include "games/xiangqi/rules/repetition.hpp"
#include "search/think.hpp"

namespace plywise::xiangqi {

SearchGame::SearchGame(Position position, const search::Request& request)
    : stack_(std::move(position),
             request.weights ? Evaluation::of(*request.weights) : Evaluation::usual()),
      amounts_{search::Tuner(request.tuning)},
      uses_network_(request.uses_network),
      is_selective_(request.is_selective) {}

std::uint64_t SearchGame::path_key() const {
  auto key = static_cast<std::uint64_t>(position().quiet_plies() << 8 |
                                        position().checks_by(Side::first) << 4 |
                                        position().checks_by(Side::second));
  for (const Position::Ply& ply : position().repeatable_plies()) key = mixed(key + ply.key);
  return mixed(key + board().key());
}

std::optional<search::Score> SearchGame::verdict(int ply, search::Line* line) {
  // A selective search finds a mate by its lack of moves.
  if (!is_selective_ && position().is_over()) return -search::win_at(ply);
  const int lap = stack_.lap();
  if (const int two_laps = lap > 0 ? position().plies_since_repeat(2) : 0; two_laps > 0)
    return judge_cycle(ply, two_laps, search::win_at(ply));
  if (plies_to_limit() <= 0 || position().has_dead_material())
    return position().is_over() ? -search::win_at(ply) : 0;
  // What has come twice can come again, though only the third time ends the game. A first lap that
  // began before the root may have a way out that the search has yet to come to. Cycles that
  // follow one another are judged together, as an offence must be kept up through all of them.
  if (lap > 0 && lap <= ply) return judge_cycle(ply, stack_.cycling_plies(), search::likely_win);
  return tables_ != nullptr && position().quiet_plies() == 0 ? probe(ply, line) : std::nullopt;
}

/// After a capture no earlier position can come again, so the table's entry is the whole truth.
std::optional<search::Score> SearchGame::probe(int ply, search::Line* line) const {
  const auto worth = tables_->find(board());
  if (!worth || worth->is_unknown()) return std::nullopt;
  if (worth->is_open()) return 0;
  const int sign = worth->is_win() ? 1 : -1;
  if (worth->is_ruling() || worth->plies() > quiet_ply_limit)
    return sign * (search::largest_estimate - ply);
  if (line != nullptr) *line = line_to_mate(board(), *tables_);
  return sign * search::win_at(ply + static_cast<int>(worth->plies()));
}

search::Score SearchGame::judge_cycle(int ply, int plies, Score win) {
  const auto winner = judge_repetition(position(), plies).winner;
  if (!winner) return 0;
  cycle_start_ = std::min(cycle_start_, ply - plies);
  return winner == position().to_move() ? win : -win;
}

search::Score SearchGame::static_evaluation() const {
  const auto afresh = [&] {
    return std::clamp(stack_.score(uses_network_), -search::largest_estimate,
                      search::largest_estimate);
  };
  if (scores_ == nullptr) return afresh();
  return scores_->score(uses_network_ ? board().key() : ~board().key(), afresh);
}

inline std::array<HistoryEntry*, Histories::situation_count> SearchGame::corrections_here() const {
  const auto slot = [&](std::size_t table, std::uint64_t situation) {
    const auto hash = static_cast<std::size_t>(situation * 0x9E37'79B9'7F4A'7C15 >>
                                               (64 - Histories::situation_bits));
    return &histories_->corrections[table][2 * hash + index_of(board().to_move())];
  };
  const auto majors = [&](Side side) {
    std::uint64_t squares = 0;
    for (std::size_t index = 0; index < major_count; ++index)
      squares |= std::uint64_t{board().where(major_piece(side, index))} << 8 * index;
    return squares;
  };
  const auto structure = [&](Side side) {
    const Squares reached = stack_.attacks()[side].by_light;
    return reached.in_half_of(side) + (reached.in_half_of(other(side)) << 19U);
  };
  return {slot(0, board().pieces()),
          slot(1, structure(Side::first) + 0xC2B2'AE3D'27D4'EB4F * structure(Side::second)),
          slot(2, std::uint64_t{stack_.arrival(0)} << 10U | stack_.arrival(1)),
          slot(3, majors(Side::first)), slot(4, majors(Side::second))};
}

/// A tally at its limit stands for an error of this many points.
constexpr int largest_error = 256;

search::Score SearchGame::corrected(Score evaluation) const {
  const auto [material, structure, sequence, red, black] = corrections_here();
  const int error = material->value() * amounts_.material_percent +
                    structure->value() * amounts_.structure_percent +
                    sequence->value() * amounts_.sequence_percent +
                    (red->value() + black->value()) * amounts_.majors_percent;
  evaluation += error / (100 * HistoryEntry::limit / largest_error);
  // A lead that has brought no capture for long is worth less.
  constexpr int fading_plies = quiet_ply_limit + 40;
  evaluation = evaluation * (fading_plies - std::min(position().quiet_plies(), quiet_ply_limit)) /
               fading_plies;
  return std::clamp(evaluation, -search::largest_estimate, search::largest_estimate);
}

void SearchGame::note_error(Score error, Move best, Depth depth) {
  // What a capture wins is the leaf search's to find.
  if (best != search::no_move && board().at(to_of(best)) != no_piece) return;
  const int bonus =
      std::clamp(error * depth / one_ply, -HistoryEntry::limit / 4, HistoryEntry::limit / 4);
  for (HistoryEntry* const tally : corrections_here()) tally->add(bonus);
}

inline void SearchGame::credit(Move move, int amount) {
  const Arrival arrival = arrival_of(board(), move);
  if (const Piece victim = board().at(to_of(move)); victim != no_piece) {
    histories_->captures[index_of(kind_of(victim))][arrival].add(amount);
    return;
  }
  histories_->moves[index_of(board().to_move())][move].add(amount);
  histories_->continuations[stack_.arrival(0)][arrival].add(amount);
  histories_->continuations[stack_.arrival(1)][arrival].add(amount);
  histories_->exposed[stack_.exposure(move)][arrival].add(amount);
}

void SearchGame::on_searched(const Node& node, const search::Finding& finding) {
  using search::Bound;
  if (finding.bound == Bound::lower) note_refutation(finding, node.depth);
  if (node.excluded != search::no_move) return;
  if (finding.bound == Bound::upper) note_no_answer(node.depth, node.expects_cut);
  if (node.pressure != Pressure::forced && search::is_estimate(finding.score) &&
      finding.corrects(node.evaluation)) {
    note_error(finding.score - node.evaluation, finding.move, node.depth);
  }
}

void SearchGame::note_refutation(const search::Finding& finding, Depth depth) {
  const Move move = finding.move;
  const bool is_quiet = board().at(to_of(move)) == no_piece;
  stack_.count_refutation();
  if (is_quiet) stack_.set_killer(move);
  credit(move, bonus_at(depth, amounts_.bonus_slope));
  for (const Candidate& failure :
       finding.failures.first(std::min<std::size_t>(finding.failures.size(), 24))) {
    if (is_quiet || board().at(to_of(failure.move)) != no_piece)
      credit(failure.move, -bonus_at(depth, amounts_.malus_slope));
  }
}

void SearchGame::on_hash_cutoff(const Node& node) {
  const Move move = node.hash_move();
  const Depth depth = node.depth;
  if (depth <= 0 || move == search::no_move || !board().can_move(move)) return;
  if (board().at(to_of(move)) == no_piece) stack_.set_killer(move);
  credit(move, bonus_at(depth, amounts_.recalled_slope));
}

inline std::optional<Move> SearchGame::last_quiet_move() const {
  if (stack_.arrival(0) == no_arrival || position().quiet_plies() == 0) return std::nullopt;
  return position().plies().back().move;
}

void SearchGame::note_no_answer(Depth depth, bool is_surprise) {
  const auto move = last_quiet_move();
  if (!move) return;
  const int bonus =
      bonus_at(depth, is_surprise ? amounts_.surprise_slope : amounts_.unanswered_slope);
  histories_->moves[index_of(other(board().to_move()))][*move].add(bonus);
  histories_->continuations[stack_.arrival(1)][stack_.arrival(0)].add(bonus);
  histories_->continuations[stack_.arrival(2)][stack_.arrival(0)].add(bonus);
}

/// Credits the last move by how far it has raised the evaluation.
void SearchGame::on_enter(const Node& node) {
  const Score swing = node.evaluation + node.parent_evaluation;
  const auto move = last_quiet_move();
  // In check there is no evaluation.
  if (!move || position().is_in_check() || position().plies().back().was_in_check) return;
  const int bonus = amounts_.swing_slope * (amounts_.swing_usual - swing);
  histories_->moves[index_of(other(board().to_move()))][*move].add(
      std::clamp(bonus, -amounts_.swing_most, amounts_.swing_most));
}

search::Depth SearchGame::reduction(const Candidate& candidate, Pressure pressure, Depth depth,
                                    int number) const {
  if (pressure == Pressure::forced) {
    return candidate.kind == Candidate::Kind::quiet
               ? search::late_move_reduction(depth, number, amounts_.evasion_percent)
               : 0;
  }
  const Depth usual = search::late_move_reduction(depth, number, amounts_.late_percent) +
                      amounts_.late_base +
                      (stack_.refutations_below() > 3 ? amounts_.late_refuted : 0) -
                      candidate.prior * amounts_.late_history / HistoryEntry::limit -
                      amounts_.danger_late * enemy_danger();
  const Move move = candidate.move;
  if (candidate.kind == Candidate::Kind::quiet)
    return usual - (is_escape(move) ? amounts_.late_escape : 0);
  if (!board().is_capture(move)) return usual - amounts_.late_check;
  return usual - amounts_.late_capture -
         capture_history_of(board(), *histories_, move) * amounts_.late_capture_history /
             HistoryEntry::limit;
}

bool SearchGame::is_escape(Move move) const {
  const Piece piece = board().at(from_of(move));
  const Squares cheaper = stack_.attacks()[other(board().to_move())].by_less_than(kind_of(piece));
  return has_bit(major_pieces, piece) && cheaper.has(from_of(move)) && !cheaper.has(to_of(move));
}

bool SearchGame::is_futile(const Candidate& candidate, Depth depth, Score shortfall) const {
  if (depth > amounts_.futile_depth) return false;
  const int allowance = amounts_.danger_futile * enemy_danger();
  if (candidate.kind == Candidate::Kind::quiet) {
    if (shortfall - allowance > amounts_.futile_base + amounts_.futile_slope * depth / one_ply)
      return true;
    if (allowance == 0 && candidate.prior * one_ply < -amounts_.history_slope * depth) return true;
  }
  const Side enemy = other(board().to_move());
  if (!stack_.attacks()[enemy].by_any.has(to_of(candidate.move))) return false;
  const bool is_quiet = candidate.kind == Candidate::Kind::quiet;
  const int least = -amounts_.losing_slope * (is_quiet ? 1 : 2) * depth / one_ply - allowance;
  return !is_quiet && board().is_checked_after(enemy, candidate.move)
             ? !legal_see_at_least(board(), candidate.move, least)
             : !see_at_least(board(), candidate.move, least);
}

/// The better of `best` and the move's score.
search::Score SearchGame::search_leaf_move(Move move, const search::Leaf& leaf, Score best) {
  if (!leaf.counter.spend()) return leaf.beta;
  play(move);
  search::Line rest;
  auto score = verdict(leaf.ply + 1, leaf.line == nullptr ? nullptr : &rest);
  if (!score) {
    score = search_captures({leaf.ply + 1, -leaf.beta, -std::max(leaf.alpha, best),
                             leaf.line == nullptr ? nullptr : &rest, leaf.counter},
                            false);
  }
  undo(move);
  if (-*score <= best) return best;
  if (leaf.line != nullptr) {
    *leaf.line = rest;
    leaf.line->insert(leaf.line->begin(), move);
  }
  return -*score;
}

/// Every capture, and other moves until one is found that does not lose.
search::Score SearchGame::search_evasions(const search::Leaf& leaf) {
  Score best = -search::win_at(leaf.ply);
  const LegalityTest legality(position());
  RankedMoves moves;
  add_captures(stack_, *histories_, moves);
  while (!moves.empty() && best < leaf.beta) {
    if (const Move move = moves.take_best().move; legality.allows(move))
      best = search_leaf_move(move, leaf, best);
  }
  if (best >= leaf.beta) return best;
  Moves quiet;
  board().add_quiet_moves(quiet);
  moves.clear();
  for (const Move move : quiet) {
    if (legality.allows(move)) moves.add(move, history_of(stack_, *histories_, move));
  }
  while (!moves.empty()) {
    best = search_leaf_move(moves.take_best().move, leaf, best);
    if (best >= leaf.beta || best > -search::likely_win) break;
  }
  return best;
}

/// Quiet checks by a piece that cannot simply be taken.
search::Score SearchGame::search_quiet_checks(const search::Leaf& leaf, Score best) {
  const CheckTest checks(board());
  Moves quiet;
  board().add_quiet_moves(quiet);
  for (const Move move : quiet) {
    if (checks.gives_check(move) && !board().is_checked_after(board().to_move(), move) &&
        legal_see_at_least(board(), move, 0)) {
      best = search_leaf_move(move, leaf, best);
      if (best >= leaf.beta) break;
    }
  }
  return best;
}

/// Sound captures, and answers to checks, until the position is quiet.
search::Score SearchGame::search_captures(const search::Leaf& leaf, bool is_first) {
  if (leaf.ply >= 2 * search::deepest_ply) return static_evaluation();
  if (position().is_in_check()) return search_evasions(leaf);
  const Score standing = corrected(static_evaluation());
  if (standing >= leaf.beta) return standing;
  RankedMoves moves;
  add_captures(stack_, *histories_, moves);
  Score best = standing;
  while (!moves.empty() && best < leaf.beta) {
    const Move move = moves.take_best().move;
    const Score hoped = standing + worth_of(board().at(to_of(move))) + amounts_.leaf_hope;
    // An exchange is blind to pins and to facing generals, on which many mates rest.
    const bool checks = is_first && board().is_checked_after(other(board().to_move()), move);
    if (hoped <= leaf.alpha && !checks) {
      best = std::max(best, std::min(hoped, search::largest_estimate));
    } else if ((checks || see_at_least(board(), move, -amounts_.leaf_loss)) &&
               !board().is_checked_after(board().to_move(), move)) {
      best = search_leaf_move(move, leaf, best);
    }
  }
  return is_first && best < leaf.beta ? search_quiet_checks(leaf, best) : best;
}

search::Report search_position(const Position& position, const search::Request& request,
                               search::TranspositionTable& table, const TableSet* known) {
  SearchGame root(position, request);
  root.use_tables(known);
  auto& scores = table.cache<nn::ScoreCache>();
  // The table's size stands for how long the search is.
  const std::size_t least_room = static_cast<std::size_t>(request.threads) * mebibyte;
  const std::size_t spare = std::min(table.bytes() / 2, table.memory().room_mb() * mebibyte);
  scores.set_room(std::clamp(spare, least_room, 8 * least_room));
  root.use_cache(scores);
  const auto root_for = [&](std::size_t thread) {
    SearchGame own = root;
    own.use_histories(table.histories<Histories>(thread));
    return own;
  };
  return search::think(root_for, search::deepest_ply, request, table);
}

}  // namespace plywise::xiangqi
