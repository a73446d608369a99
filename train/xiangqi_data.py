"""Xiangqi positions from shards, as the engine's features."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from feature_program import read_features
from numpy.typing import NDArray

LAMBDA_RETURN, SCORE, PHASE, OWN_CHANCES, ENEMY_CHANCES, BY_TABLES, BY_NETWORK, FIRST_FEATURE = (
    range(8)
)


@dataclass
class Positions:
    # Each feature's mirror image, and the kind of piece of each of the first features.
    mirrors: NDArray[np.int64]
    kinds: NDArray[np.int64]
    # The lead that scores 73%.
    scale: int
    # The columns that are named above, then the features of the mover and of the enemy.
    rows: NDArray[np.int16]


def read_positions(program: Path, shards: Sequence[Path], weights: Path | None = None) -> Positions:
    """`program` is xiangqi_features, which evaluates with `weights` if they are given."""
    layout, numbers = read_features(program, shards, weights, np.int16)
    rows = numbers.reshape(-1, FIRST_FEATURE + 2 * layout["per_side"])
    return Positions(np.array(layout["mirrors"]), np.array(layout["kinds"]), layout["scale"], rows)
