"""Gomoku positions from shards, as gomoku_examples.hpp lays them out."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from feature_program import read_features
from fitting import DEVICE
from numpy.typing import NDArray

SIZE, SCORE, LAMBDA_RETURN, MOVER_LINES, LINES, MOVER_THREATS, THREATS = range(7)
CANDIDATES, PLAYED, BY_ENGINE, PRIOR, HEAD_SIZE = range(THREATS + 1, THREATS + 6)
CANDIDATE_PLACES = 256
DIRECTIONS = 4
NO_LINE = 255


class Positions:
    def __init__(self, program: Path, shards: Sequence[Path], weights: Path | None = None) -> None:
        """`program` is gomoku_network_features, which evaluates with any `weights`."""
        layout, self.numbers = read_features(program, shards, weights, np.int32)
        self.digits: list[int] = layout["digits"]
        #: The two parts whose sum is each feature's row.
        self.parts = np.array(layout["parts"])
        starts, at = [], 0
        while at < len(self.numbers):
            starts.append(at)
            at += HEAD_SIZE + self.numbers.item(at + SIZE)
        self.starts = np.array(starts, np.int64)

    def __len__(self) -> int:
        return len(self.starts)

    def batch(self, chosen: NDArray[np.int64]) -> "Batch":
        return Batch(self, chosen)


class Batch:
    def __init__(self, positions: Positions, chosen: NDArray[np.int64]) -> None:
        self.features = math.prod(positions.digits)
        self.numbers, self.starts = positions.numbers, positions.starts[chosen]
        heads = self.numbers[self.starts[:, None] + np.arange(HEAD_SIZE)]
        self.heads = torch.from_numpy(heads.astype(np.int64)).to(DEVICE)
