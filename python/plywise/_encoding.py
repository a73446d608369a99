"""A game as the arrays and action numbers of an environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from plywise._errors import InputError
from plywise._game import Game, Side
from plywise._rules import Rules, has


class StonePlanes:
    """The observer's stones in plane 0, and an action for each cell, or each column to drop in."""

    def __init__(self, start: Game) -> None:
        if start._native.default_player() != "solver":
            raise InputError(
                "the environment is for tictactoe, mnk, connect4 of up to 64 cells and your own "
                f"games, not {start.name}"
            )
        rows, columns = start.shape
        self.moves = Game(start.name).legal_moves
        self.space = gymnasium.spaces.Box(0, 1, (rows, columns, 2), np.int8)

    def observe(self, game: Game, side: Side) -> NDArray[Any]:
        cells = np.frombuffer(game.position.encode(), np.uint8).reshape(*game.shape, 1)
        marks = np.frombuffer(b"xo" if side == "first" else b"ox", np.uint8)
        return np.array(cells == marks, np.int8)

    def mask(self, game: Game) -> NDArray[np.int8]:
        # A column is open while its top cell is, and those come first.
        cells = np.frombuffer(game.position.encode(), np.uint8, len(self.moves))
        return np.array(cells == ord("."), np.int8)


class OwnEncoding:
    """What a user's rules say. The first observation settles the shape and the type of the rest."""

    def __init__(self, start: Game, rules: Rules) -> None:
        if lacking := [name for name in ("observation", "all_moves") if not has(rules, name)]:
            raise InputError(f"for an environment, {start.name} needs {' and '.join(lacking)}")
        self._rules = rules
        self.moves = [str(move) for move in rules.all_moves()]
        self._actions = {move: action for action, move in enumerate(self.moves)}
        if len(self._actions) < len(self.moves):
            raise InputError(f"all_moves of {start.name} has a move twice")
        first = rules.observation(start.state, 0)
        # A list may begin with whole numbers and go on to fractions.
        dtype: np.dtype[Any] = (
            first.dtype if isinstance(first, np.ndarray) else np.dtype(np.float32)
        )
        self.space: gymnasium.spaces.Box[Any]
        if dtype.kind == "b":
            self.space = gymnasium.spaces.Box(0, 1, np.shape(first), np.int8)
        elif dtype.kind == "f":
            self.space = gymnasium.spaces.Box(-np.inf, np.inf, np.shape(first), dtype.type)
        elif dtype.kind in "iu":
            limits = np.iinfo(dtype.type)
            self.space = gymnasium.spaces.Box(limits.min, limits.max, np.shape(first), dtype.type)
        else:
            raise InputError(f"an observation is an array of numbers, not of {dtype}")

    def observe(self, game: Game, side: Side) -> NDArray[Any]:
        given = np.asarray(self._rules.observation(game.state, int(side == "second")))
        if given.shape != self.space.shape or not np.can_cast(given, self.space.dtype, "same_kind"):
            raise InputError(
                f"the observation of {game.position} is {given.dtype} of shape {given.shape}, "
                f"and the first was {self.space.dtype} of shape {self.space.shape}"
            )
        return given.astype(self.space.dtype)

    def mask(self, game: Game) -> NDArray[np.int8]:
        mask = np.zeros(len(self.moves), np.int8)
        for move in game.legal_moves:
            if move not in self._actions:
                raise InputError(f"{move} is legal in {game.position}, but is not in all_moves")
            mask[self._actions[move]] = 1
        return mask


def encoding_of(start: Game) -> StonePlanes | OwnEncoding:
    return StonePlanes(start) if start.rules is None else OwnEncoding(start, start.rules)
