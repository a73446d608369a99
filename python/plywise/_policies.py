"""Dicts and functions, made fit for the library to read."""

import contextlib
import math
import operator
from collections.abc import Callable, Mapping, Set
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plywise._errors import InputError

Values = NDArray[np.float64]


def plain(item: Any) -> object:
    """The nearest thing made of dicts, lists, numbers and strings."""
    if hasattr(item, "tolist"):
        return item.tolist()
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, Set):
        return list(item)
    if isinstance(item, Real) or hasattr(item, "as_integer_ratio"):
        return float(item)
    if isinstance(item, bytes):
        raise InputError(
            "a key is bytes, which do not say what type their numbers have; "
            "use tuple(numpy.frombuffer(key, dtype))"
        )
    raise InputError(f"a policy cannot hold {item!r}, a {type(item).__name__}")


class Asker:
    """Shows a function its boards, and turns its answers into one value for each action."""

    def __init__(
        self, function: Callable[[Any], Any], *, batched: bool, coded: bool, first_action: int
    ) -> None:
        self._function = function
        self._batched = batched
        self._coded = coded
        self._listed_first = self._first_action = first_action

    def __call__(self, cells: bytes, count: int, actions: int, first_action: int) -> Values:
        self._first_action = max(self._listed_first, first_action)
        numbers = np.frombuffer(cells).reshape(count, -1)
        small = numbers.astype(np.int8)
        boards = small if np.array_equal(small, numbers) else numbers.astype(np.float32)
        values = np.full((count, actions), math.nan)
        if self._batched:
            self._read_batch(boards, self._function(boards.copy()), values)
            return values
        listed: Any = boards.tolist()
        for row, board in zip(values, listed, strict=True):
            shown = tuple(board) if self._coded else "".join([".xo"[cell] for cell in board])
            self._read(shown, self._function(shown), row)
        return values

    def _read_batch(self, boards: NDArray[Any], answer: Any, values: Values) -> None:
        if hasattr(answer, "detach"):
            answer = answer.detach().cpu()
        try:
            answers = np.asarray(answer, dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise InputError(f"the function's answer is no array of numbers: {error}") from None
        count, cells = values.shape
        if answers.ndim == 0 or len(answers) != count or answers.size not in (count, values.size):
            raise InputError(
                f"for {count} boards the function must answer with shape ({count},), the moves, or "
                f"({count}, {cells}), the values; not {answers.shape}"
            )
        if answers.size == values.size and answers.ndim > 1:
            values[:] = answers.reshape(count, cells)
            return
        actions = answers.ravel() - self._first_action
        for index in np.flatnonzero(~np.isin(actions, np.arange(cells)))[:1]:
            raise self._refusal(boards[index].tolist(), answers.ravel()[index].item(), cells)
        values[np.arange(count), actions.astype(np.intp)] = 1

    def _read(self, board: object, answer: Any, row: Values) -> None:
        given = answer.tolist() if hasattr(answer, "tolist") else answer
        try:
            if isinstance(given, list | tuple):
                row[:] = np.asarray(given, dtype=np.float64).reshape(len(row))
                return
            if not isinstance(given, Mapping):
                given = dict.fromkeys(given if isinstance(given, Set) else [given], 1)
            for move, value in given.items():
                row[self._action(move, len(row))] = value
        except (TypeError, ValueError):
            raise self._refusal(board, answer, len(row)) from None

    def _action(self, move: Any, cells: int) -> int:
        action = (int(move) if isinstance(move, str) else operator.index(move)) - self._first_action
        if not 0 <= action < cells:
            raise ValueError(move)
        return action

    def _refusal(self, board: object, answer: object, cells: int) -> InputError:
        return InputError(
            f"on the board {board} the function answered {answer!r}, which is not a move from "
            f"{self._first_action} to {self._first_action + cells - 1}, a set of moves, a dict "
            f"from moves to values, or {cells} values"
        )


class StateAsker:
    """Shows a function a state of a user's game, and gives each legal move a value."""

    def __init__(self, function: Callable[[Any], Any], *, batched: bool) -> None:
        self._function = function
        self._batched = batched

    def __call__(self, state: object, moves: list[Any]) -> list[float]:
        if self._batched:
            raise InputError("a function is given the states of your own game one at a time")
        answer = self._function(state)
        values = [math.nan] * len(moves)
        try:
            if isinstance(answer, Mapping):
                for move, value in answer.items():
                    if (place := _place_of(move, moves)) is not None:
                        values[place] = float(value)
                return values
            is_several = isinstance(answer, Set) and _place_of(answer, moves) is None
            for move in answer if is_several else [answer]:
                if (place := _place_of(move, moves)) is None:
                    raise ValueError(move)
                values[place] = 1
        except (TypeError, ValueError):
            raise InputError(
                f"in the state {state} the function answered {answer!r}, which is not a legal "
                "move, a set of them, or a dict from moves to values"
            ) from None
        return values


def _place_of(move: object, moves: list[Any]) -> int | None:
    """A move is known by its value, or else by its name."""
    for wanted, known in ((move, moves), (str(move), map(str, moves))):
        with contextlib.suppress(ValueError):
            return operator.indexOf(known, wanted)
    return None
