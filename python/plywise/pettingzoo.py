"""A PettingZoo environment for two agents that take turns.

An observation has `observation`, int8 (rows, columns, 2) with the observer's stones in plane 0, and
`action_mask`. An action is a cell, row by row from 0. A move on a taken cell ends the game, with
`illegal_reward` (by default a loss's) for the mover and 0 for the other.
"""

import operator
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from plywise._arguments import Number, Rewards
from plywise._errors import InputError
from plywise._game import Game
from plywise._rewards import reward_by_ending

AGENTS = {"first": "player_1", "second": "player_2"}


class KInARowAECEnv(AECEnv):  # type: ignore[misc]
    """`player_1` is X, and `player_2` is O."""

    metadata = {  # noqa: RUF012
        "name": "plywise_kinarow_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: Game | str = "tictactoe",
        rewards: Rewards = (1, 0, -1),
        illegal_reward: Number | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise InputError(f"render_mode is None or 'ansi', not {render_mode!r}")
        self.game = self._start = game if isinstance(game, Game) else Game(game)
        if self._start._native.default_player() != "solver":
            raise InputError(f"the environment is for tictactoe and mnk, not {self._start.name}")
        if self._start.outcome:
            raise InputError("the game is already over")
        self._ending_rewards = reward_by_ending(rewards, illegal_reward)[1:]
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS.values())
        rows, columns = self._shape = self._start.shape
        spaces = gymnasium.spaces
        self.action_spaces = {agent: spaces.Discrete(rows * columns) for agent in AGENTS.values()}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (rows, columns, 2), np.int8),
                action_mask=spaces.Box(0, 1, (rows * columns,), np.int8),
            )
            for agent in AGENTS.values()
        }

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = self._start
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = AGENTS[self.game.to_move]

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        cells = np.frombuffer(self.game.position.encode(), np.uint8)
        marks = np.frombuffer(b"xo" if agent == AGENTS["first"] else b"ox", np.uint8)
        may_move = agent == self.agent_selection and not self.terminations.get(agent, True)
        return {
            "observation": (cells.reshape(*self._shape, 1) == marks).astype(np.int8),
            "action_mask": ((cells == ord(".")) & may_move).astype(np.int8),
        }

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        cells = self.game.position
        if action is None or not 0 <= operator.index(action) < len(cells):
            raise InputError(f"an action is a cell from 0 to {len(cells) - 1}, not {action}")
        (self.agent_selection,) = set(AGENTS.values()) - {mover}
        win, draw, loss, illegal = self._ending_rewards
        if cells[action] != ".":
            self._finish(mover, illegal, 0.0)
            return
        self.game = self.game.after(int(action))
        if outcome := self.game.outcome:
            self._finish(mover, *((win, loss) if outcome.winner else (draw, draw)))

    def _finish(self, mover: str, own: float, others: float) -> None:
        self.rewards = {agent: own if agent == mover else others for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def render(self) -> str | None:
        return None if self.render_mode is None else str(self.game)

    def close(self) -> None:
        """There is nothing to release."""


raw_env = KInARowAECEnv


def env(*arguments: Any, **options: Any) -> Any:
    """A `KInARowAECEnv` that checks the order of its calls."""
    return OrderEnforcingWrapper(KInARowAECEnv(*arguments, **options))
