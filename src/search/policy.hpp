// The seam between the search and a game. The search has the shape of each technique, and the game
// has the amounts.
#pragma once

#include <concepts>

#include "search/control.hpp"
#include "search/history.hpp"

namespace plywise::search {

/// What a game is told of a node when the depth has run out.
struct Leaf {
  int ply;
  Score alpha;
  Score beta;
  /// If set, and the score is proved, this takes the moves to the end of the game.
  Line* line;
  NodeCounter& counter;
};

/// A position, and what an engine knows about it. Each thread has its own copy.
template <class Game>
concept SearchPolicy = std::copy_constructible<Game> &&
    requires(Game game, const Game& seen, Move move, const Candidate& candidate, Depth depth,
             Pressure pressure, const Hints& hints, const Leaf& leaf,
             typename Game::Picker picker) {
  // Every move is below this.
  { Game::move_limit } -> std::convertible_to<std::size_t>;
  { seen.key() } -> std::same_as<std::uint64_t>;
  { seen.key_after(move) } -> std::same_as<std::uint64_t>;
  // No game from here lasts longer.
  { seen.most_plies() } -> std::same_as<int>;
  game.play(move);
  game.undo(move);

  // The score of a finished game, given the ply.
  { game.outcome(0) } -> std::same_as<std::optional<Score>>;
  // The same, or a score that is certain or likely at a glance. It fills a line as Leaf does.
  { game.verdict(0, leaf.line) } -> std::same_as<std::optional<Score>>;
  { seen.evaluate() } -> std::same_as<Score>;
  // Called only where there is no verdict.
  { game.search_leaf(leaf) } -> std::same_as<Score>;
  { seen.pressure() } -> std::same_as<Pressure>;

  // It gives each move once. A side with none has lost. Told of no pressure, it gives every legal
  // move. Otherwise it may leave out moves that lose at least as fast as one that it gives.
  {typename Game::Picker(seen, pressure, hints)};
  { picker.next() } -> std::same_as<std::optional<Candidate>>;

  // The depth that a move uses, and how much more a late one uses until it looks good.
  { seen.cost(candidate, pressure) } -> std::same_as<Depth>;
  { seen.reduction(candidate, pressure, depth, 1) } -> std::same_as<Depth>;
  // How many moves are worth trying, given whether the evaluation is rising.
  { seen.moves_to_try(pressure, depth, true) } -> std::same_as<int>;
  // How far below alpha, or above beta, an evaluation must be to end the search of a node.
  { seen.razor_margin(depth) } -> std::same_as<Score>;
  { seen.futility_margin(depth, true) } -> std::same_as<Score>;
  // How much better than the rest a move must be to be searched deeper.
  { seen.singular_margin(depth) } -> std::same_as<Score>;
  // From what depth that is tried. What it earns, given the gap past that margin and whether the
  // move is expected to end the node.
  { seen.singular_depth() } -> std::same_as<Depth>;
  { seen.singular_extension(Score{}, true) } -> std::same_as<Depth>;
  { seen.aspiration() } -> std::same_as<Score>;
};

/// A game may also say that passing is nearly always worse than moving, and what depth a pass uses,
/// given how far the evaluation is above beta.
template <class Game>
concept AllowsPass = requires(Game game, const Game& seen, Depth depth) {
  { seen.may_pass() } -> std::same_as<bool>;
  game.pass();
  game.undo_pass();
  { seen.pass_cost(depth, Score{}) } -> std::same_as<Depth>;
};

/// And it may skip single moves, given how far the evaluation is below alpha. Forcing moves
/// are then judged so, however many moves came before them.
template <class Game>
concept SkipsMoves = requires(const Game& seen, const Candidate& candidate, Depth depth) {
  { seen.is_futile(candidate, depth, Score{}) } -> std::same_as<bool>;
};

/// And its rules may judge the way to a position, by repetition or by a limit on moves. Its key()
/// must then be shared only by paths on which a win by the board alone is the same win.
template <class Game>
concept DependsOnPath = requires(Game game, const Game& seen) {
  // Shared only by paths that the rules cannot tell apart.
  { seen.path_key() } -> std::same_as<std::uint64_t>;
  // No limit draws a game that ends within this many plies.
  { seen.plies_to_limit() } -> std::same_as<int>;
  // The earliest ply at which a repetition began, of those that have decided a verdict or a leaf
  // since the last call. It is negative before the root.
  { game.take_cycle_start() } -> std::same_as<int>;
};

/// And it may learn for itself, in place of the shared History: which moves refute, and how far its
/// evaluation is off. Each thread has its own notes, which last as long as the table does.
template <class Game>
concept KeepsNotes = requires(Game game, const Game& seen, typename Game::Notes notes, Move move,
                              std::span<const Move> failures, Depth depth) {
  game.use_notes(notes);
  game.note_refutation(move, failures, depth);
  // The table's move ended a node. It may be `no_move`, or another position's.
  game.note_recalled(move, depth);
  // No move reached alpha, given whether one was expected to.
  game.note_no_answer(depth, true);
  // How far the last move has raised the evaluation, for the side that must now answer it.
  game.note_swing(Score{});
  game.note_error(Score{}, move, depth);
  game.note_root_score(Score{});
  { seen.corrected(Score{}) } -> std::same_as<Score>;
};

}  // namespace plywise::search
