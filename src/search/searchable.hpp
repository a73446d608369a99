// The seam between the search and a game. The search has the shape of each technique, and the game
// has the amounts. docs/architecture.md has the same in a table.
#pragma once

#include <concepts>
#include <optional>
#include <span>

#include "search/control.hpp"
#include "search/transposition_table.hpp"

namespace plywise::search {

struct Node {
  Depth depth = 0;
  Score alpha = -infinity;
  Score beta = infinity;
  int ply = 0;
  /// Whether its exact score and its line are wanted. Otherwise the window is one point wide.
  bool is_principal = true;
  /// Whether its first move is likely to reach beta.
  bool expects_cut = false;
  /// Left out, to see whether any other move is as good.
  Move excluded = no_move;
  /// The move that led here, and the one before that.
  Move last = no_move;
  Move before_last = no_move;
  std::optional<Entry> entry{};
  Pressure pressure = Pressure::none;
  Score evaluation = 0;
  /// The evaluation, or what the transposition table knows better.
  Score estimate = 0;
  /// The evaluation before the last move, for the side that made it.
  Score parent_evaluation = 0;
  bool is_improving = false;
  /// Of the moves tried so far.
  Score best_score = -infinity;

  /// The best move of an earlier search of this position. It may not even be legal.
  [[nodiscard]] Move hash_move() const { return entry ? entry->move : no_move; }
};

/// A node at which the depth has run out.
struct Leaf {
  int ply;
  Score alpha;
  Score beta;
  /// If set, and the score is proved, this takes the moves to the end of the game.
  Line* line;
  NodeCounter& counter;
};

/// How much to prune and extend at one node. The defaults prune no move and extend none. The search
/// asks at each use and reads one member, so a game that defines margins() inline pays for that
/// member alone.
struct Margins {
  /// Half the first window about the last score, at the root.
  Score aspiration = 24;
  /// Razoring and reverse futility pruning: how far below alpha, or above beta, the estimate must
  /// be.
  Score razor = infinity;
  Score futility = infinity;
  /// The depth that a null move uses, or 0 where having to move may be what loses.
  Depth null_move = 0;
  /// Late move pruning: how many moves are worth trying, and whether forcing ones always are.
  int move_count = INT32_MAX;
  bool tries_forcing_moves = false;
  /// Singular extension: from what depth it is tried, and how far the rest must fall short.
  Depth singular_depth = INT32_MAX;
  Score singular = 0;
  /// Added if they fall short by `double_singular` more, and taken off if several moves reach beta.
  Depth double_extension = 0;
  Score double_singular = 40;
  Depth negative_extension = 0;
  /// Internal iterative reduction: from what depth a node that the table has no move for loses a
  /// ply, off the principal line and on it.
  Depth unknown_depth = 5 * one_ply;
  Depth unknown_principal_depth = INT32_MAX;
  /// What a node off the principal line gains, if it was not pruned.
  Depth extension = 0;
  /// What a node's other moves lose each time that one raises alpha.
  Depth raised_alpha_reduction = 0;
  /// How much less a late move is reduced on the principal line, below the root.
  Depth principal_relief = one_ply;
  /// Whether a reduction may take a move that had more than a ply straight to the leaves.
  bool reduces_to_leaves = true;
  /// Whether an evaluation that reaches beta counts as improving.
  bool improves_at_beta = false;
};

/// How deep to search one move.
struct Plan {
  Depth cost = one_ply;
  /// Late move reduction: what more it uses until it looks good.
  Depth reduction = 0;
  /// Futility pruning: it is not searched at all.
  bool is_futile = false;
  /// Late move pruning: nor are those after it, unless no defence has been found.
  bool is_hopeless = false;
  /// For a game that learns from how its forecasts turn out.
  Odds forecast = 0;
};

/// What the search of a node's moves came to.
struct Finding {
  Score score;
  Bound bound;
  /// `no_move` if none reached alpha.
  Move move;
  /// The first of those that were tried and did not raise alpha.
  std::span<const Candidate> failures;

  /// A bound tells of an error only if the evaluation lies on its wrong side.
  [[nodiscard]] bool corrects(Score evaluation) const {
    return bound != (score > evaluation ? Bound::upper : Bound::lower);
  }
};

/// The parts of the seam that a game may do without.
struct SearchDefaults {
  /// What a game learns from, for its history heuristics.
  static void on_enter(const Node& /*node*/) {}
  static void on_hash_cutoff(const Node& /*node*/) {}
  static void on_tried(const Node& /*node*/, const Candidate& /*candidate*/, const Plan& /*plan*/,
                       Score /*score*/) {}
  static void on_searched(const Node& /*node*/, const Finding& /*finding*/) {}
  static void on_depth(Score /*root_score*/) {}

  /// For rules that judge the way to a position, by repetition or by a limit on moves. Its key()
  /// must then be shared only by paths on which a win by the board alone is the same win.
  /// This key is shared only by paths that the rules cannot tell apart.
  static std::uint64_t path_key() { return 0; }
  /// No limit draws a game that ends within this many plies.
  static int plies_to_limit() { return no_limit; }
  /// The earliest ply at which a repetition began, of those that have decided a verdict or a leaf
  /// since the last call. It is negative before the root.
  static int take_cycle_start() { return no_cycle; }
};

/// A position, and what an engine knows about it. Each thread has its own copy.
template <class Game>
concept Searchable = std::copy_constructible<Game> && std::derived_from<Game, SearchDefaults> &&
    requires(Game game, const Game& seen, Move move, const Node& node, const Leaf& leaf,
             const Candidate& candidate, typename Game::Picker picker) {
  { seen.key() } -> std::same_as<std::uint64_t>;
  { seen.key_after(move) } -> std::same_as<std::uint64_t>;
  // `no_move` is the null move, if margins() allows one.
  game.play(move);
  game.undo(move);
  // The score of a finished game, given the ply. In a selective search it may also be one that is
  // certain or likely at a glance. It fills a line as Leaf does.
  { game.verdict(0, leaf.line) } -> std::same_as<std::optional<Score>>;
  { seen.evaluate() } -> std::same_as<Score>;
  // Called only where there is no verdict.
  { game.quiescence(leaf) } -> std::same_as<Score>;
  { seen.pressure() } -> std::same_as<Pressure>;
  // It gives each move once. A side with none has lost. At a node with no pressure it gives every
  // legal move. Otherwise it may leave out moves that lose at least as fast as one that it gives.
  {typename Game::Picker(seen, node)};
  { picker.next() } -> std::same_as<std::optional<Candidate>>;
  { seen.margins(node) } -> std::same_as<Margins>;
  // Given the move's number, from 1, and whether it may be futile.
  { seen.plan(node, candidate, 1, true) } -> std::same_as<Plan>;
};

}  // namespace plywise::search
