#include "games/kinarow/solver/chance_game.hpp"

#include <algorithm>

#include "games/kinarow/solver/move_order.hpp"

namespace plywise::kinarow {

using exact::Turn;

namespace {

/// With this many plies left, asking the solver for a forced win costs less than it saves.
constexpr int least_plies_to_prove = 18;

/// The cells in a key cannot say that a wholly empty line counts for the agent alone, so the tag
/// says whether the opponent can win at all.
unsigned tag_of(Turn turn, int plies, bool may_lose) {
  return static_cast<unsigned>(plies * 4 + static_cast<int>(turn) * 2 + (may_lose ? 1 : 0));
}

}  // namespace

/// The work of listing one node's branches.
class ChanceGame::Expansion {
 public:
  Expansion(const ChanceGame& game, const State& state, Turn turn, exact::Branches<State>& branches)
      : game_(game),
        stones_(state.stones),
        harmless_(state.harmless),
        turn_(turn),
        plies_(game.plies_left(state)),
        outlook_(game.geometry_, stones_,
                 harmless_ && turn == Turn::opponent ? 0 : (plies_ + 1) / 2,
                 harmless_ && turn == Turn::agent ? 0 : plies_ / 2),
        branches_(branches) {}

  void list_agent_moves(Worker& worker) {
    if (game_.wants_to_win_ &&
        (outlook_.mover.threats != 0 ||
         (plies_ >= least_plies_to_prove && game_.oracle_.mover_wins_soon(stones_, worker)))) {
      add_settled(Result::win, 1, false);
      return;
    }
    const Dominance dominance(outlook_);
    GroupSizes group_sizes;
    Mask moves = game_.stones_only_help_ ? dominance.undominated(outlook_.empty)
                                         : representatives(dominance, group_sizes);
    if (game_.task_.never_lose)
      moves = game_.oracle_.keeping_moves(position(), Cells(moves), worker).mask();
    for (const Cell cell : ordered(moves)) add(cell, 1, false);
  }

  void list_opponent_moves(Worker& worker) {
    const auto& opponent = game_.task_.opponent;
    if (!opponent.favoured && game_.wants_to_win_ && outlook_.enemy.threats != 0) {
      list_random_replies_to_threat();
      return;
    }
    const Dominance dominance(outlook_);
    GroupSizes group_sizes;
    Mask moves = representatives(dominance, group_sizes);
    const Mask favoured =
        opponent.favoured ? opponent.favoured(position(), Cells(moves), worker).moves.mask() : 0;
    if (opponent.odds.random_share == 0) moves = favoured;
    for (const Cell cell : ordered(moves)) add(cell, group_sizes[cell], has(favoured, cell));
  }

 private:
  using GroupSizes = std::array<std::uint8_t, most_cells>;

  [[nodiscard]] Position position() const {
    const Side agent = game_.task_.agent;
    return {game_.geometry_, stones_, turn_ == Turn::agent ? agent : other(agent)};
  }

  /// The commonest node of all: the opponent wins first, blocks, or loses.
  void list_random_replies_to_threat() {
    const Mask wins = outlook_.mover.threats;
    const Mask blocks = has_several(outlook_.enemy.threats) ? 0 : outlook_.enemy.threats & ~wins;
    if (wins != 0) add_settled(Result::loss, size_of(wins), false);
    add_settled(Result::win, plies_ - size_of(wins | blocks), false);
    if (blocks != 0) add(lowest(blocks), 1, false);
  }

  /// One of each group of interchangeable cells, if the opponent treats them alike.
  [[nodiscard]] Mask representatives(const Dominance& dominance, GroupSizes& sizes) const {
    Mask kept = 0;
    for (Mask left = outlook_.empty; left != 0;) {
      const Cell cell = lowest(left);
      const Mask group = game_.task_.opponent.structural ? dominance.twins(cell) : bit(cell);
      sizes[cell] = static_cast<std::uint8_t>(size_of(group));
      kept |= bit(cell);
      left &= ~group;
    }
    return kept;
  }

  /// The agent tries first the cells on its fullest lines. The opponent tries first those on most
  /// of the agent's lines, as the costliest replies bring a cut-off soonest.
  [[nodiscard]] MoveOrder ordered(Mask moves) const {
    CellWeights weights;
    for (const Cell cell : Cells(moves)) weights[cell] = 0;
    const bool agent_moves = turn_ == Turn::agent;
    const auto add_weights = [&](const LiveLines& side, std::uint32_t factor) {
      for (const Mask line : side.lines) {
        const int fullness = agent_moves ? std::max(8 - size_of(line & outlook_.empty), 0) : 0;
        for (const Cell cell : Cells(line & moves)) weights[cell] += factor << (2 * fullness);
      }
    };
    add_weights(outlook_.mover, agent_moves ? 8 : 1);
    add_weights(outlook_.enemy, agent_moves ? 1 : 8);
    return heaviest_first(moves, weights);
  }

  void add_settled(Result result, int moves, bool favoured) {
    auto& branch = branches_.grow();
    branch.moves = static_cast<std::uint8_t>(moves);
    branch.favoured = favoured;
    branch.settled = true;
    branch.at_best = result;
  }

  void add(Cell cell, int moves, bool favoured) {
    const bool agent_moves = turn_ == Turn::agent;
    if (has(outlook_.mover.threats, cell)) {
      return add_settled(agent_moves ? Result::win : Result::loss, moves, favoured);
    }
    const Mask empty = outlook_.empty & ~bit(cell);
    const int moves_left = (plies_ - 1) / 2;
    Stones covers{0, 0};  // as in the next position, where the sides have changed places
    Mask new_threats = 0;
    for (const Mask line : outlook_.enemy.lines) covers.mover |= has(line, cell) ? 0 : line;
    for (const Mask line : outlook_.mover.lines) {
      const int lacking = size_of(line & empty);
      covers.enemy |= lacking <= moves_left ? line : 0;
      new_threats |= lacking == 1 ? line & empty : 0;
    }
    if (covers.taken() == 0) return add_settled(Result::draw, moves, favoured);

    const bool threat_stands = (outlook_.enemy.threats & empty) != 0;
    const bool win_is_forced =
        agent_moves ? !threat_stands && has_several(new_threats) : threat_stands;
    if (game_.wants_to_win_ && win_is_forced) return add_settled(Result::win, moves, favoured);

    const Stones state = stones_.after(cell);
    const bool may_lose = (agent_moves ? covers.mover : covers.enemy) != 0;
    const auto tag = tag_of(next(turn_), plies_ - 1, may_lose);
    const KeyMaker& keys = game_.oracle_.keys();
    const exact::Key key = game_.task_.opponent.structural ? keys.merged(covers, empty, tag)
                                                           : keys.literal(state, tag);
    const Mask agent_cover = agent_moves ? covers.enemy : covers.mover;
    const bool may_win = agent_cover != 0;
    const bool relaxes = game_.stones_only_help_ && may_lose;
    branches_.push_back({{state, relaxes ? agent_cover : 0, harmless_},
                         key,
                         static_cast<std::uint8_t>(moves),
                         favoured,
                         false,
                         game_.at_best_[may_win ? 1 : 0][may_lose ? 1 : 0]});
  }

  const ChanceGame& game_;
  Stones stones_;
  bool harmless_;
  Turn turn_;
  int plies_;
  Outlook outlook_;
  exact::Branches<State>& branches_;
};

ChanceGame::ChanceGame(Oracle& oracle, ExpectationTask task, const exact::CostScale& scale)
    : oracle_(oracle), geometry_(oracle.geometry()), task_(std::move(task)) {
  const auto better = [&](Result a, Result b) { return scale.prefers(a, b) ? a : b; };
  at_best_[0] = {Result::draw, better(Result::draw, Result::loss)};
  at_best_[1] = {better(Result::win, Result::draw), better(Result::win, at_best_[0][1])};
  wants_to_win_ = at_best_[1][1] == Result::win;
  // Dominance promises a result at least as good against the same moves. That is a gain only if
  // the opponent ignores the position, the agent is free, and wins beat draws beat losses.
  stones_only_help_ = !task_.opponent.favoured && !task_.never_lose && wants_to_win_ &&
                      scale.prefers(Result::draw, Result::loss);
}

std::optional<exact::Branch<ChanceGame::State>> ChanceGame::relaxed(
    const exact::Branch<State>& branch, Turn turn) const {
  const Mask cover = branch.state.agent_cover;
  if (cover == 0) return std::nullopt;
  const Mask empty = geometry_.all() & ~branch.state.stones.taken();
  const Stones covers = turn == Turn::agent ? Stones{cover, 0} : Stones{0, cover};
  const exact::Key key = oracle_.keys().merged(covers, empty, tag_of(turn, size_of(empty), false));
  return exact::Branch<State>{{branch.state.stones, 0, true}, key, 1, false, false, Result::win};
}

void ChanceGame::expand(const State& state, Turn turn, exact::Branches<State>& branches,
                        Worker& worker) const {
  Expansion expansion(*this, state, turn, branches);
  if (turn == Turn::agent) {
    expansion.list_agent_moves(worker);
  } else {
    expansion.list_opponent_moves(worker);
  }
}

}  // namespace plywise::kinarow
