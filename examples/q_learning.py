"""Trains a Q-learner against a random opponent, and plots its exact value against the optimum."""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import plywise
from plywise.gymnasium import KInARowVectorEnv

GAMES_AT_ONCE = 64
EXPLORATION = 0.3
PLACE_VALUES = 3 ** np.arange(8, -1, -1)


def rows_of(observations: NDArray[np.int8]) -> NDArray[np.int64]:
    """Each board as a number in base 3: 1 for the agent's stones, 2 for the opponent's."""
    return np.asarray((observations.reshape(-1, 9, 2) @ [1, 2]) @ PLACE_VALUES)


def graded(table: NDArray[np.float64]) -> plywise.Grade:
    return plywise.grade(table, coding="mover=1,other=2,empty=0", index_order="big")


def train(steps: int, seed: int) -> tuple[NDArray[np.float64], dict[int, plywise.Grade]]:
    """The Q-table, and its grades by the number of games played."""
    random = np.random.default_rng(seed)
    env = KInARowVectorEnv(GAMES_AT_ONCE, agent="random")
    table, visits = np.zeros((3**9, 9)), np.zeros((3**9, 9))
    checks = set(np.geomspace(8, steps, 40).round())
    grades, games = {}, 0

    observations, info = env.reset(seed=seed)
    rows, legal = rows_of(observations), info["action_mask"] == 1
    for step in range(1, steps + 1):
        explores = random.random((GAMES_AT_ONCE, 1)) < EXPLORATION
        wishes = np.where(explores, random.random(legal.shape), table[rows])
        actions = np.where(legal, wishes, -np.inf).argmax(axis=1)
        observations, rewards, ended, _, info = env.step(actions)

        moved = legal.any(axis=1)  # The other games had ended, and only started again.
        taken = rows[moved], actions[moved]
        rows, legal = rows_of(observations), info["action_mask"] == 1
        targets = np.where(ended, rewards, np.where(legal, table[rows], -np.inf).max(axis=1))
        visits[taken] += 1
        table[taken] += (targets[moved] - table[taken]) / visits[taken] ** 0.7

        games += int(ended.sum())
        if step in checks:
            grades[games] = graded(table)
    return table, grades


def plot(grades: dict[int, plywise.Grade], path: Path) -> None:
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for name, seats, colour in (
        ("X", [grade.first for grade in grades.values()], "tab:blue"),
        ("O", [grade.second for grade in grades.values()], "tab:orange"),
    ):
        axes.plot(list(grades), [float(s.value) for s in seats], color=colour, label=f"as {name}")
        optimum = seats[0].optimal_value
        axes.axhline(float(optimum), color=colour, ls=":", label=f"optimum as {name}, {optimum}")
    axes.set(xscale="log", xlabel="games played", ylabel="exact value against random")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(), help="folder for the table and plot")
    options = parser.parse_args()

    table, grades = train(options.steps, options.seed)
    np.save(options.out / "q_table.npy", table)
    plot(grades, options.out / "q_learning.png")
    final = graded(table)
    for name, seat in (("X", final.first), ("O", final.second)):
        weakness = "loses to " + " ".join(seat.losing_line) if seat.losing_line else "unbeatable"
        print(
            f"as {name}: value {float(seat.value):.4f}, regret {float(seat.regret):.4f}, {weakness}"
        )


if __name__ == "__main__":
    main()
