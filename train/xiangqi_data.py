"""Xiangqi positions from shards, as the engine's features."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from feature_program import read_features
from numpy.typing import NDArray

LAMBDA_RETURN, SCORE, PHASE, BUCKET, OWN_CHANCES, ENEMY_CHANCES, BY_TABLES, BY_NETWORK = range(8)
FIRST_FEATURE = BY_NETWORK + 1


@dataclass
class Positions:
    # The mirror image of each feature of the tables, and the kind of piece of the first of them.
    mirrors: NDArray[np.int64]
    kinds: NDArray[np.int64]
    # The digits of each group of the features that follow those.
    relations: list[list[int]]
    buckets: int
    # The lead that scores 73%.
    scale: int
    # The columns that are named above, then the features of the mover and of the enemy.
    rows: NDArray[np.int16]

    @property
    def feature_count(self) -> int:
        return len(self.mirrors) + sum(map(math.prod, self.relations))


def read_positions(program: Path, shards: Sequence[Path], weights: Path | None = None) -> Positions:
    """`program` is xiangqi_features, which evaluates with `weights` if they are given."""
    layout, numbers = read_features(program, shards, weights, np.int16)
    rows = numbers.reshape(-1, FIRST_FEATURE + 2 * layout["per_side"])
    mirrors, kinds = np.array(layout["mirrors"]), np.array(layout["kinds"])
    return Positions(mirrors, kinds, layout["relations"], layout["buckets"], layout["scale"], rows)
