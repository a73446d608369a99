from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, cast

from numpy.typing import ArrayLike

from plywise import _core
from plywise._arguments import Coding, coding_text
from plywise._errors import InputError
from plywise._rules import Rules

Side = Literal["first", "second"]
#: A move, several in one text, or a list. A move of your own game may be any value.
Moves = str | int | Iterable[Any] | Any


@dataclass(frozen=True)
class Outcome:
    winner: Side | None
    reason: str
    line: list[str]


def _moves_text(moves: Moves) -> str:
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        return str(moves)
    return " ".join(map(str, moves))


def _board_text(position: ArrayLike | None) -> str | None:
    if position is None or isinstance(position, str):
        return position
    cells: Any = position.tolist() if hasattr(position, "tolist") else position
    return json.dumps(cells, default=lambda item: item.tolist(), ensure_ascii=False)


def _own_game(rules: Rules, state: object) -> _core.Game:
    first, second = rules.side_names
    return _core.own_game(rules, rules.game_name or type(rules).__name__, (first, second), state)


class Game:
    """A position and the moves that led to it. It never changes: `after` makes a new one.

    `position` is a board as text, a list or an array. A board of numbers needs a `coding`, such as
    `{"x": 1, "o": -1, "empty": 0}`.

    In place of a name there may be `Rules`, and `position` is then one of their states. The game
    and those that follow from it remember what the rules have said, so keep it between questions.
    """

    def __init__(
        self,
        name: str | Rules = "tictactoe",
        position: ArrayLike | Any | None = None,
        *,
        moves: Moves = (),
        to_move: str | None = None,
        coding: Coding | None = None,
    ) -> None:
        if isinstance(name, str):
            numbers = None if coding is None else coding_text(coding)
            self._native = _core.Game(name, _board_text(position), to_move, numbers)
        elif not isinstance(name, Rules):
            raise InputError(f"a game is a name or an instance of plywise.Rules, not {name!r}")
        elif to_move is not None or coding is not None:
            raise InputError("a state of your own game takes no to_move or coding")
        else:
            self._native = _own_game(name, position)
        if not isinstance(moves, tuple) or moves:
            self._native = self.after(moves)._native

    @classmethod
    def _of(cls, native: _core.Game) -> Game:
        game = cls.__new__(cls)
        game._native = native
        return game

    @property
    def name(self) -> str:
        return self._native.name()

    @property
    def rules(self) -> Rules | None:
        """None for a built-in game."""
        return _core.rules_of(self._native)

    @property
    def state(self) -> Any:
        """The state of a game of your own."""
        if self.rules is None:
            raise AttributeError(f"{self.name} is built in, so it has a position and no state")
        return _core.state_of(self._native)

    @property
    def position(self) -> str:
        return self._native.position()

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._native.height(), self._native.width()

    @property
    def to_move(self) -> Side:
        return cast(Side, self._native.to_move())

    @property
    def moves(self) -> list[str]:
        return self._native.moves()

    @property
    def legal_moves(self) -> list[str]:
        return self._native.legal_moves()

    @property
    def forbidden_moves(self) -> list[str]:
        """What Renju forbids to the side to move. `after` takes one, as a loss."""
        return self._native.forbidden_moves()

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if not self._native.is_over():
            return None
        return Outcome(**json.loads(self._native.json())["outcome"])

    def after(self, moves: Moves) -> Game:
        if self.rules is None:
            return Game._of(self._native.after(_moves_text(moves)))
        # A tuple may be one move, or several.
        is_one = isinstance(moves, str) or not isinstance(moves, Iterable)
        native = self._native
        for move in [moves] if is_one or str(moves) in self.legal_moves else cast(Any, moves):
            native = native.after(str(move))
        return Game._of(native)

    def before(self) -> Game:
        """The game without its last move."""
        return Game._of(self._native.before())

    def spell(self, move: str, notation: str) -> str:
        """A legal move in another of Xiangqi's notations, such as `wxf` or `chinese`."""
        return self._native.spell(move, notation)

    def svg(self, labels: Mapping[str, str] | None = None) -> str:
        """A picture of the board. `labels` are texts for empty squares, by their moves."""
        return self._native.svg(dict(labels or {}))

    def _recipe(self) -> tuple[Any, Any, str | None, tuple[str, ...]]:
        start = self
        for _ in self.moves:
            start = start.before()
        if self.rules is not None:
            return self.rules, start.state, None, tuple(self.moves)
        return self.name, start.position, start.to_move, tuple(self.moves)

    def _identity(self) -> tuple[object, ...]:
        kind, start, *rest = self._recipe()
        return kind, start if self.rules is None else kind.state_key(start), *rest

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, self._recipe()

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        rules = self.rules
        return hash((self.name, self.position if rules is None else rules.state_key(self.state)))

    def __repr__(self) -> str:
        if self.rules is not None:
            return f"Game({self.name}, {self.position})"
        return f"Game({self.name!r}, {self.position!r}, to_move={self.to_move!r})"

    def __str__(self) -> str:
        cells, width = [piece or "." for piece in self._native.pieces()], self.shape[1]
        if not cells:
            return self.position
        return "\n".join(" ".join(cells[i : i + width]) for i in range(0, len(cells), width))

    def _repr_html_(self) -> str:
        return self.svg()


GameLike = Game | Rules | str


def as_game(game: GameLike) -> Game:
    return game if isinstance(game, Game) else Game(game)


def _rebuilt(name: str | Rules, position: Any, to_move: str | None, moves: tuple[str, ...]) -> Game:
    return Game(name, position, to_move=to_move, moves=list(moves))
