"""What a user writes to bring a game. docs/own-games.md is the guide."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from numpy.typing import ArrayLike


class Rules(ABC):
    """A game for two sides, with nothing hidden and nothing left to chance.

    A state is any hashable value, and a move is any value that `str` names. A side may move twice
    running, and a pass is a move like any other. Each answer must depend on the state alone.
    """

    #: By default, the name of the class.
    game_name: str = ""
    side_names: tuple[str, str] = ("First", "Second")

    @abstractmethod
    def start(self) -> Any:
        """The state in which the game begins."""

    @abstractmethod
    def to_move(self, state: Any) -> int:
        """0 for the first side, and 1 for the second."""

    @abstractmethod
    def moves(self, state: Any) -> Iterable[Any] | None:
        """The legal moves. There are none once the game is over."""

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """The next state. The one that is given must stay as it is."""

    @abstractmethod
    def winner(self, state: Any) -> int | None:
        """Asked once the game is over: 0, 1, or None for a draw."""

    def evaluate(self, state: Any) -> float:
        """Optional. A guess for the side to move, from -1 (lost) to 1 (won)."""
        return 0

    def describe(self, state: Any) -> str:
        """Optional. The state as traces, grades and messages show it."""
        return str(state)

    def state_key(self, state: Any) -> Hashable:
        """Optional. A hashable value that stands for a state which is not, such as an array."""
        key: Hashable = state
        return key

    def observation(self, state: Any, side: int) -> ArrayLike:
        """For the environments. The state as `side` sees it, always in the same shape."""
        raise NotImplementedError

    def all_moves(self) -> Sequence[Any]:
        """For the environments. Every move that can ever be legal; an action is a place in it."""
        raise NotImplementedError


def has(rules: Rules, method: str) -> bool:
    """Whether the rules have their own version of an optional method."""
    return getattr(getattr(rules, method), "__func__", None) is not getattr(Rules, method)


def size_of(state: object, key: object) -> int:
    """Roughly the bytes that keeping a state takes, for the memory budget."""
    unseen = 0 if state is key else 1024  # what an object of an extension may own
    sizes: dict[int, int] = {}
    layer = [state, key]
    for _depth in range(3):
        layer = [part for part in layer if id(part) not in sizes and not _is_shared(part)]
        sizes.update((id(part), sys.getsizeof(part)) for part in layer)
        layer = [part for whole in layer for part in _parts(whole)]
    return unseen + sum(sizes.values())


def _is_shared(part: object) -> bool:
    return isinstance(part, Rules | None) or (isinstance(part, int) and -5 <= part <= 256)


def _parts(whole: object) -> Iterable[object]:
    if isinstance(whole, tuple | list | frozenset | set):
        return whole
    values: Iterable[object] = getattr(whole, "__dict__", {}).values()
    return values
