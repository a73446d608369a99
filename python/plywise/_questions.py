"""The commands of the program, as functions."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypedDict

from numpy.typing import ArrayLike

from plywise import _core
from plywise._arguments import (
    Coding,
    Number,
    Rewards,
    budget_of,
    optional,
    rewards_text,
    seed_of,
    whole,
)
from plywise._errors import InputError
from plywise._game import Game, GameLike, Moves
from plywise._player import Player, PlayerLike, PolicyOptions
from plywise._results import (
    BestMove,
    Counts,
    Expectation,
    Grade,
    MatchResult,
    PositionGrade,
    SeatGrade,
    Solution,
    loaded,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Setting(TypedDict, total=False):
    position: ArrayLike | Any | None
    moves: Moves
    to_move: str | None
    threads: int | None
    memory_mb: int | None
    time_ms: int | None


class _Common(_Setting, total=False):
    coding: Coding | None


class _Grading(_Setting, PolicyOptions, total=False):
    pass


def _prepared(game: GameLike, options: Any, nodes: int | None = None) -> tuple[Game, _core.Budget]:
    for name in options.keys() - _Common.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    position, to_move = options.get("position"), options.get("to_move")
    if not isinstance(game, Game):
        game = Game(game, position, to_move=to_move, coding=options.get("coding"))
    elif position is not None or to_move is not None:
        raise InputError("a Game already has its position; give the game's name instead")
    limits = (options.get(name) for name in ("threads", "memory_mb", "time_ms"))
    threads, memory_mb, time_ms = limits
    moves = options.get("moves")
    return game if moves is None else game.after(moves), budget_of(
        threads, memory_mb, time_ms, nodes
    )


def _prepared_to_grade(game: GameLike, options: Any) -> tuple[Game, _core.Budget, Any]:
    """The same, with the options that say how to read the player."""
    policy = {key: value for key, value in options.items() if key not in _Setting.__annotations__}
    common = {key: value for key, value in options.items() if key in _Common.__annotations__}
    return *_prepared(game, common), policy


class Solver:
    """Solves one position after another, and keeps its tables.

    With `value_moves=False` only the position itself is valued, which is several times faster. With
    `book=False` it searches even where the opening book of Connect Four has the answer.
    """

    def __init__(self, *, value_moves: bool = True, book: bool = True) -> None:
        self._values_moves = bool(value_moves)
        self._native = _core.Solver(self._values_moves, bool(book))

    def solve(self, game: GameLike = "tictactoe", **common: Unpack[_Common]) -> Solution:
        start, budget = _prepared(game, common)
        answer = json.loads(self._native.solve(start._native, budget, self._values_moves))
        return loaded(Solution, {"best": [], "moves": []} | answer, game=start)


def solve(
    game: GameLike = "tictactoe",
    *,
    value_moves: bool = True,
    book: bool = True,
    **common: Unpack[_Common],
) -> Solution:
    """The result for the side to move with perfect play, and a verdict on every move."""
    return Solver(value_moves=value_moves, book=book).solve(game, **common)


def expect(
    game: GameLike = "tictactoe",
    *,
    rewards: Rewards = (1, 0, -1),
    agent: str | None = None,
    opponent: PlayerLike = "random",
    never_lose: bool = False,
    seed: int | None = None,
    **common: Unpack[_Common],
) -> Expectation:
    """The exact expected reward of best play against a known opponent."""
    start, budget = _prepared(game, common)
    other = Player(opponent, rewards=rewards)._native
    answer = _core.expect(
        start._native, budget, rewards_text(rewards), other, never_lose, agent, seed_of(seed)
    )
    return loaded(Expectation, json.loads(answer), game=start)


def best(
    game: GameLike = "tictactoe",
    *,
    player: PlayerLike | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    multipv: int = 1,
    rewards: Rewards = (1, 0, -1),
    seed: int | None = None,
    **common: Unpack[_Common],
) -> BestMove:
    """The move that a player chooses, with its score and line.

    The player is `solver` unless one is named, or `engine` for a game too large to solve.
    """
    start, budget = _prepared(game, common, nodes)
    if player is None:
        player = start._native.default_player()
    answer = _core.best(
        start._native,
        budget,
        Player(player, rewards=rewards)._native,
        whole("multipv", multipv, 1, 1000),
        optional("depth", depth, 1, 1000),
        seed_of(seed),
    )
    return loaded(BestMove, json.loads(answer), game=start)


def count(
    game: GameLike = "tictactoe", *, depth: int | None = None, **common: Unpack[_Common]
) -> Counts:
    """How many positions and complete games follow from a position."""
    start, budget = _prepared(game, common)
    answer = _core.count(start._native, budget, optional("depth", depth, 0, 1000))
    return loaded(Counts, json.loads(answer))


def perft(game: GameLike, depth: int, **common: Unpack[_Common]) -> int:
    """The number of sequences of exactly `depth` moves."""
    start, budget = _prepared(game, common)
    return _core.perft(start._native, budget, whole("depth", depth, 0, 1000))


def trace(
    game: GameLike = "tictactoe",
    *,
    player: PlayerLike = "alphabeta",
    depth: int | None = None,
    trace_depth: int | None = None,
    format: str = "text",
    rewards: Rewards = (1, 0, -1),
    seed: int | None = None,
    **common: Unpack[_Common],
) -> str:
    """The tree that a textbook player searches, as `text`, `json` or Graphviz's `dot`.

    The search looks `depth` plies ahead, and the first `trace_depth` of them are shown.
    """
    formats = ("text", "json", "dot")
    if format not in formats:
        raise InputError(f"format is 'text', 'json' or 'dot', not {format!r}")
    start, budget = _prepared(game, common)
    return _core.trace(
        start._native,
        budget,
        Player(player, rewards=rewards)._native,
        formats.index(format),
        optional("depth", depth, 1, 1000),
        optional("trace_depth", trace_depth, 0, 1000),
        seed_of(seed),
    )


def check_rules(
    game: GameLike, *, games: int = 100, plies: int = 200, seed: int = 0, **common: Unpack[_Common]
) -> None:
    """Plays random games of up to `plies` moves, and raises RulesError at the first fault."""
    start, budget = _prepared(game, common)
    _core.check_rules(
        start._native,
        budget,
        whole("games", games, 1),
        whole("plies", plies, 1),
        seed_of(seed) or 0,
    )


def grade(
    player: PlayerLike,
    game: GameLike = "tictactoe",
    *,
    opponent: PlayerLike = "random",
    rewards: Rewards = (1, 0, -1),
    seat: str | None = None,
    all_boards: bool | None = None,
    top: int = 10,
    seed: int | None = None,
    **options: Unpack[_Grading],
) -> Grade:
    """How good a player is, summed over every game. `options` may say how to read it.

    `all_boards` says whether to count blunders on boards that it never meets too. By default that
    is done for up to 16 empty cells, and not for a function or a program.
    """
    start, budget, policy = _prepared_to_grade(game, options)
    native = _core.grade(
        start._native,
        budget,
        Player(player, rewards=rewards, **policy)._native,
        Player(opponent, rewards=rewards)._native,
        rewards_text(rewards),
        whole("top", top, 0, 10000),
        seat,
        all_boards,
        seed_of(seed),
    )
    answer = json.loads(native.json())
    seats = {side: loaded(SeatGrade, answer[side]) for side in ("first", "second") if answer[side]}
    return loaded(Grade, answer, game=start, _seats=seats, _native=native)


def grade_positions(
    player: PlayerLike,
    positions: Iterable[Game | Moves],
    game: GameLike = "tictactoe",
    *,
    top: int = 10,
    seed: int | None = None,
    **options: Unpack[_Grading],
) -> PositionGrade:
    """Asks a player once about each position, a Game or its moves, and judges the move exactly.

    `time_ms` is for each of the player's moves.
    """
    start, budget, policy = _prepared_to_grade(game, options)
    games = [each if isinstance(each, Game) else start.after(each) for each in positions]
    if not games:
        raise InputError("there is no position to grade")
    answer = _core.grade_positions(
        games[0]._native,
        budget,
        Player(player, **policy)._native,
        [each._native for each in games],
        whole("top", top, 0, 10000),
        seed_of(seed),
    )
    return loaded(PositionGrade, json.loads(answer))


def match(
    a: PlayerLike,
    b: PlayerLike,
    game: GameLike = "tictactoe",
    *,
    games: int = 10,
    swap: bool = True,
    clock_ms: tuple[int, int] | None = None,
    openings: Iterable[Game | Moves] = (),
    own_openings: bool = True,
    swap2: bool = False,
    sprt: tuple[float, float] | None = None,
    concurrency: int = 1,
    out: str | os.PathLike[str] | None = None,
    rewards: Rewards = (1, 0, -1),
    seed: int | None = None,
    **common: Unpack[_Common],
) -> MatchResult:
    """Games between two players. Up to 10,000 of them are kept as `records`.

    `time_ms` is for each move, and `clock_ms` is the time for a game and the increment. An opening
    is a Game or its moves; without any, two engines get fair ones unless `own_openings` is false.
    `out` is a file to add the games to, and to resume from.
    """
    start, budget = _prepared(game, common)
    settings: dict[str, object] = {
        "games": whole("games", games, 1, 10**9),
        "swap": bool(swap),
        "seed": seed_of(seed),
        "clock_ms": clock_ms
        and (whole("clock_ms", clock_ms[0], 1), whole("clock_ms", clock_ms[1], 0)),
        "openings": [(o if isinstance(o, Game) else start.after(o))._native for o in openings],
        "own_openings": bool(own_openings),
        "swap2": bool(swap2),
        "sprt": sprt and (float(sprt[0]), float(sprt[1])),
        "concurrency": whole("concurrency", concurrency, 1, 256),
        "out": None if out is None else os.fspath(out),
    }
    answer = _core.match(
        start._native,
        budget,
        Player(a, rewards=rewards)._native,
        Player(b, rewards=rewards)._native,
        games <= 10_000,
        settings,
    )
    result = loaded(MatchResult, json.loads(answer), game=start)
    if result.repeating:
        logging.getLogger("plywise").warning("the match is stopped, as it can only repeat itself")
    return result


def table(
    out: str | os.PathLike[str],
    game: GameLike = "tictactoe",
    *,
    canonical: bool = False,
    split: Number | None = None,
    move_values: bool = False,
    opponent: PlayerLike = "random",
    rewards: Rewards = (1, 0, -1),
    seed: int = 0,
    format: str | None = None,
    **common: Unpack[_Common],
) -> int:
    """Writes every position to a .csv, .jsonl or .npz file, and returns how many."""
    start, budget = _prepared(game, common)
    return _core.table(
        start._native,
        budget,
        os.fsencode(out),
        Player(opponent, rewards=rewards)._native,
        rewards_text(rewards),
        canonical,
        move_values,
        seed_of(seed) or 0,
        None if split is None else str(split),
        format,
    )
