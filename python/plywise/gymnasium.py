"""Gymnasium environments of an agent against any player. Importing this registers `ENV_ID`.

An observation is int8 (rows, columns, 2), with the agent's stones in plane 0. An action is a cell,
row by row from 0. `info["action_mask"]` marks the legal ones, and any other ends the game.
"""

import operator
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from plywise import _core
from plywise._arguments import Number, Rewards, budget_of, whole
from plywise._errors import InputError
from plywise._game import Game
from plywise._player import Player, PlayerLike
from plywise._rewards import reward_by_ending

ENV_ID = "plywise/KInARow-v0"
ENDINGS = (None, "win", "draw", "loss", "illegal")

Bytes = NDArray[np.int8]


class _Games:
    """What the two environments share."""

    def __init__(
        self,
        count: int,
        game: Game | str,
        opponent: PlayerLike,
        agent: str,
        rewards: Rewards,
        illegal_reward: Number | None,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f"render_mode is None or 'ansi', not {render_mode!r}")
        start = game if isinstance(game, Game) else Game(game)
        rows, columns = start.shape
        self.reward_of = np.array(reward_by_ending(rewards, illegal_reward))
        self.observation_space = gymnasium.spaces.Box(0, 1, (rows, columns, 2), np.int8)
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(rows * columns)
        self.legal = np.zeros((count, rows * columns), np.int8)
        self._shape = (count, rows, columns, 2)
        self._budget = budget_of(threads=1)
        other = Player(opponent, rewards=rewards)._native
        self._arena = _core.Arena(start._native, other, count, None if agent == "random" else agent)

    def _view(self) -> tuple[Bytes, Bytes, Bytes]:
        """New arrays each time, as a learner may keep the old ones."""
        planes = np.empty(self._shape, np.int8)
        return planes, np.empty_like(self.legal), np.empty(len(planes), np.int8)

    def reset(self, random: np.random.Generator) -> Bytes:
        planes, legal, endings = self._view()
        self._arena.reset(self._budget, planes, legal, endings, int(random.integers(2**63)))
        self.legal = legal
        return planes

    def step(self, actions: NDArray[np.int64]) -> tuple[Bytes, Bytes]:
        planes, legal, endings = self._view()
        self._arena.step(self._budget, planes, legal, endings, actions)
        self.legal = legal
        return planes, endings

    def game(self, index: int) -> Game:
        return Game._of(self._arena.game(index))


class KInARowEnv(gymnasium.Env[Bytes, int]):
    """One game. `agent` is `x`, `o`, or `random` to draw the seat anew for each game."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str = "tictactoe",
        opponent: PlayerLike = "random",
        agent: str = "x",
        rewards: Rewards = (1, 0, -1),
        illegal_reward: Number | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = _Games(1, game, opponent, agent, rewards, illegal_reward, render_mode)
        self._is_running = False
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.render_mode = render_mode

    @property
    def game(self) -> Game:
        return self._games.game(0)

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self._games.legal[0], np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        super().reset(seed=seed)
        planes = self._games.reset(self.np_random)
        self._is_running = True
        return planes[0], {"action_mask": self._games.legal[0]}

    def step(self, action: int) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("reset the environment to start a game")
        planes, endings = self._games.step(np.array([operator.index(action)], np.int64))
        ending = int(endings[0])
        self._is_running = ending == 0
        info: dict[str, Any] = {"action_mask": self._games.legal[0]}
        if ending != 0:
            info["result"] = ENDINGS[ending]
        return planes[0], float(self._games.reward_of[ending]), ending != 0, False, info

    def render(self) -> Any:
        return None if self.render_mode is None else str(self.game)


class KInARowVectorEnv(VectorEnv[Bytes, ArrayLike, NDArray[Any]]):
    """Many games in one native call. A game that has ended starts again on the next step.

    `info["ending"]` holds an index into `ENDINGS` for each game.
    """

    metadata = KInARowEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        game: Game | str = "tictactoe",
        opponent: PlayerLike = "random",
        agent: str = "x",
        rewards: Rewards = (1, 0, -1),
        illegal_reward: Number | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = count = whole("num_envs", num_envs, 1, 2**24)
        self._games = _Games(count, game, opponent, agent, rewards, illegal_reward, render_mode)
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self.render_mode = render_mode

    def action_masks(self) -> NDArray[np.bool_]:
        return self._games.legal.astype(np.bool_)

    def _info(self, **arrays: Bytes) -> dict[str, Any]:
        present = {f"_{name}": np.ones(self.num_envs, np.bool_) for name in arrays}
        return {**arrays, **present}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise InputError("games start again by themselves, so there is no reset_mask")
        super().reset(seed=seed)
        planes = self._games.reset(self.np_random)
        return planes, self._info(action_mask=self._games.legal)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Bytes, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu":
            raise InputError(f"actions are whole numbers, not {cells.dtype}")
        planes, endings = self._games.step(np.ascontiguousarray(cells, np.int64))
        info = self._info(action_mask=self._games.legal, ending=endings)
        truncated = np.zeros(self.num_envs, np.bool_)
        return planes, self._games.reward_of.take(endings), endings != 0, truncated, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(str(self._games.game(index)) for index in range(self.num_envs))


gymnasium.register(
    ENV_ID,
    entry_point="plywise.gymnasium:KInARowEnv",
    vector_entry_point="plywise.gymnasium:KInARowVectorEnv",
)
