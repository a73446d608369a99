"""OpenSpiel's games as rules. The library itself is not imported."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from plywise._errors import InputError
from plywise._rules import Rules

#: In these, a state's text, its mover and its legal actions settle all that can follow. In others
#: the past may count as well, as it does for a repetition or a move limit.
PRINTED_IN_FULL = frozenset(
    {
        "breakthrough",
        "clobber",
        "connect_four",
        "dots_and_boxes",
        "havannah",
        "hex",
        "mancala",
        "mnk",
        "nim",
        "othello",
        "pentago",
        "tic_tac_toe",
        "ultimate_tic_tac_toe",
        "y",
    }
)


def _unfit(game: Any) -> list[str]:
    kind = game.get_type()
    reasons = {
        f"it has {game.num_players()} players, not 2": game.num_players() != 2,
        "its players do not take turns": kind.dynamics.name != "SEQUENTIAL",
        "it has chance in it": kind.chance_mode.name != "DETERMINISTIC",
        "it has imperfect information": kind.information.name != "PERFECT_INFORMATION",
        "it is not zero-sum": kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"),
    }
    return [reason for reason, holds in reasons.items() if holds]


class OpenSpielRules(Rules):
    def __init__(self, game: Any, transpositions: bool | None) -> None:
        if not hasattr(game, "new_initial_state"):
            raise InputError(f"give a game from pyspiel.load_game, not {game!r}")
        self.game = game
        self.game_name = game.get_type().short_name
        if reasons := _unfit(game):
            raise InputError(
                f"OpenSpiel's {self.game_name} cannot be searched: {'; '.join(reasons)}"
            )
        self._merges = (
            self.game_name in PRINTED_IN_FULL if transpositions is None else transpositions
        )

    def start(self) -> Any:
        return self.game.new_initial_state()

    def to_move(self, state: Any) -> int:
        return max(int(state.current_player()), 0)

    def moves(self, state: Any) -> list[int]:
        actions: list[int] = state.legal_actions()
        return actions

    def play(self, state: Any, move: int) -> Any:
        return state.child(move)

    def winner(self, state: Any) -> int | None:
        first, second = state.returns()
        return None if first == second else int(second > first)

    def state_key(self, state: Any) -> Hashable:
        if not self._merges:
            return state.history_str()  # type: ignore[no-any-return]
        # Nothing is legal at the end, where the returns matter instead.
        return str(state), state.current_player(), *(state.legal_actions() or state.returns())

    def observation(self, state: Any, side: int) -> ArrayLike:
        if not self.game.get_type().provides_observation_tensor:
            raise InputError(f"OpenSpiel's {self.game_name} gives no observation tensor")
        tensor = np.asarray(state.observation_tensor(side), np.float32)
        return tensor.reshape(self.game.observation_tensor_shape())

    def all_moves(self) -> Sequence[int]:
        return range(self.game.num_distinct_actions())
