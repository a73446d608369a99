"""The Xiangqi evaluation in PyTorch: tables, and a network that corrects them."""

import math
from collections.abc import Mapping

import numpy as np
import torch
from incidence import Incidence
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import hardtanh, pad
from weights_file import Weights, whole
from xiangqi_data import BUCKET, ENEMY_CHANCES, OWN_CHANCES, PHASE, Positions

VERSION = 2
WIDTH = 128
HALF = WIDTH // 2
STRAIGHT_UNITS = slice(HALF - 2, HALF)
# How the engine holds each kind of number.
TABLE_SCALE = 8
UNIT = 255
POINTS_PER_OUTPUT_STEP = UNIT * UNIT / 1024 / 16
POINTS_PER_STRAIGHT_STEP = 0.5
LARGEST_OUTPUT_STEPS = 127
# A feature that a side has in less than this share of positions may have its row rounded to steps.
RARE_SHARE, RARE_STEP = 0.004, 4
# Parameters are in these many points, so that one learning rate suits them all.
POINTS = 256
# Where the fit starts, from the general to the soldier.
PIECE_WORTHS = [0, 200, 200, 500, 1100, 520, 100]


def kind_matrix(positions: Positions) -> Tensor:
    """For each feature, a one in the column of its kind of piece, if it has one."""
    matrix = torch.zeros(len(positions.mirrors), len(PIECE_WORTHS))
    matrix[torch.arange(len(positions.kinds)), torch.from_numpy(positions.kinds)] = 1
    return matrix


def points(lead: Tensor, rows: Tensor) -> Tensor:
    """The score, from an early and a late lead."""
    early = rows[:, PHASE] / 16
    blended = lead[:, 0] * early + lead[:, 1] * (1 - early)
    return blended * torch.where(blended > 0, rows[:, OWN_CHANCES], rows[:, ENEMY_CHANCES]) / 16


class Tables(nn.Module):
    """A worth is a sum of parts, so that a rare feature can borrow from its like."""

    def __init__(self, positions: Positions) -> None:
        super().__init__()
        self.register_buffer("mirrors", torch.from_numpy(positions.mirrors))
        self.register_buffer("kinds", kind_matrix(positions))
        self.relation_count = positions.feature_count - len(positions.mirrors)
        self.material = nn.Parameter(torch.tensor(PIECE_WORTHS).repeat(2, 1).T / POINTS)
        # Always; more when early; more to the side to move; more to it when early.
        self.parts = nn.Parameter(torch.zeros(len(positions.mirrors), 4))
        self.register_buffer("start", torch.zeros(len(positions.mirrors), 4))

    def start_from(self, arrays: Mapping[str, Tensor]) -> None:
        """The parameters then hold only the change, so their decay leads back to these weights."""
        self.material.data.zero_()
        self.start.copy_(arrays["tables"].view(-1, 4) / TABLE_SCALE)

    def worths(self) -> Tensor:
        """Early and late to the mover, then to the enemy."""
        signs = self.parts.new_tensor(
            [[2, 2, 2, 2], [2, -2, 2, -2], [1, 1, -1, -1], [1, -1, -1, 1]]
        )
        even = (self.parts + self.parts[self.mirrors]) / 4
        return self.start + POINTS * (even @ signs + (self.kinds @ self.material).repeat(1, 2))

    def forward(self, sets: Incidence) -> Tensor:
        sums = sets.sums(pad(self.worths(), (0, 0, 0, self.relation_count))).view(-1, 2, 4)
        return sums[:, 0, :2] - sums[:, 1, 2:]

    def decaying(self) -> list[Tensor]:
        return [self.parts]

    def free(self) -> list[Tensor]:
        return [self.material]

    def quantised(self) -> dict[str, NDArray[np.int64]]:
        return {"tables": whole(self.worths() * TABLE_SCALE)}


def parts_of_features(positions: Positions) -> tuple[NDArray[np.int64], int]:
    """The numbers of the parts that each feature's row is the sum of, or -1, and their count.

    Each has a part of its own. A placement shares one with its kind, and a relation shares one with
    all that begin with the same digit, one with all that begin with the same two, and so on.
    """
    count = positions.feature_count
    parts = np.full((count, len(positions.relations[0])), -1)
    parts[:, 0] = np.arange(count)
    parts[: len(positions.kinds), 1] = count + positions.kinds
    count += len(PIECE_WORTHS)
    first = len(positions.mirrors)
    for digits in positions.relations:
        size = math.prod(digits)
        for known in range(1, len(digits)):
            if (alike := math.prod(digits[known:])) > 1:
                parts[first : first + size, known] = count + np.arange(size) // alike
                count += size // alike
        first += size
    return parts, count


class Network(nn.Module):
    """As src/nn/network.hpp describes it."""

    def __init__(self, positions: Positions, device: str) -> None:
        super().__init__()
        parts, count = parts_of_features(positions)
        table_features = len(positions.mirrors)
        mirrors = np.concatenate([positions.mirrors, np.arange(table_features, len(parts))])
        self.register_buffer("mirrors", torch.from_numpy(mirrors))
        self.views = [Incidence.of_padded(each, count, device) for each in (parts, parts[mirrors])]
        # The parameters hold the change since the start, so their decay leads back to it.
        self.parts = nn.Parameter(torch.zeros(count, WIDTH))
        self.all_outputs = nn.Parameter(torch.zeros(WIDTH, 1, 2))
        self.bucket_outputs = nn.Parameter(torch.zeros(WIDTH, positions.buckets, 2))
        self.bias = nn.Parameter(torch.zeros(WIDTH))
        bias = torch.full((WIDTH,), 0.3)
        rows, outputs = torch.zeros(len(parts), WIDTH), torch.randn(WIDTH, 1, 1) * 0.05
        rows[:table_features].normal_(std=0.02)
        rows[:, STRAIGHT_UNITS] = outputs[STRAIGHT_UNITS] = bias[STRAIGHT_UNITS] = 0
        self.register_buffer("start", rows)
        self.register_buffer("start_bias", bias)
        self.register_buffer("row_steps", torch.ones(len(parts), 1))
        self.register_buffer("start_outputs", outputs.repeat(1, positions.buckets, 2))

    def start_from(self, weights: Weights) -> None:
        """Version 1 has the first half of each half of the units. The rest stay random."""
        units = torch.arange(WIDTH)
        if weights.version == 1:
            units = units[units % HALF < HALF // 2]
        rows, bias, early, late = (
            weights.arrays[name].view(-1, len(units)) for name in ("rows", "bias", "early", "late")
        )
        self.start[: len(rows), units] = rows / UNIT
        self.start_bias[units] = bias[0] / UNIT
        self.start_outputs[units] = (
            torch.stack([early.T, late.T], 2) * POINTS_PER_OUTPUT_STEP / POINTS
        )

    def rows(self, is_mirrored: bool = False) -> Tensor:
        start = self.start.index_select(0, self.mirrors) if is_mirrored else self.start
        return start + self.views[is_mirrored].sums(self.parts)

    def outputs(self) -> Tensor:
        largest = LARGEST_OUTPUT_STEPS * POINTS_PER_OUTPUT_STEP / POINTS
        return (self.start_outputs + self.all_outputs + self.bucket_outputs).clamp(
            -largest, largest
        )

    def as_held(self, numbers: Tensor, scale: float | Tensor) -> Tensor:
        """Outside training they are rounded, so that the held-out loss is the engine's own."""
        return numbers if self.training else (numbers * scale).round() / scale

    def forward(self, heads: Tensor, sets: Incidence) -> Tensor:
        # In training, half the batches are seen in a mirror.
        is_mirrored = self.training and bool(torch.rand(()) < 0.5)
        rows = self.as_held(self.rows(is_mirrored), UNIT / self.row_steps)
        mover, enemy = sets.sums(rows).view(-1, 2, WIDTH).unbind(1)
        hidden = self.as_held(self.start_bias + self.bias, UNIT) + mover + enemy.roll(HALF, 1)
        outputs = self.as_held(self.outputs(), POINTS / POINTS_PER_OUTPUT_STEP)
        on = hardtanh(hidden, 0, 1)
        by_bucket = ((on * on) @ outputs.flatten(1)).view(len(on), -1, 2)
        buckets = heads[:, BUCKET, None, None].long().expand(-1, 1, 2)
        straight = hidden[:, STRAIGHT_UNITS] * (UNIT * POINTS_PER_STRAIGHT_STEP)
        return POINTS * by_bucket.gather(1, buckets)[:, 0] + straight

    def decaying(self) -> list[Tensor]:
        return [self.parts, self.all_outputs, self.bucket_outputs]

    def free(self) -> list[Tensor]:
        return [self.bias]

    def scale_change(self, factor: float) -> None:
        for parameter in self.parameters():
            parameter.data *= factor

    def coarsen_rare_rows(self, uses: Tensor) -> None:
        """They are most of the file, which then compresses better."""
        self.row_steps[uses < RARE_SHARE] = RARE_STEP

    def quantised(self) -> dict[str, NDArray[np.int64]]:
        early, late = whole(self.outputs().permute(2, 1, 0) * POINTS / POINTS_PER_OUTPUT_STEP)
        rows = whole(self.rows() * UNIT / self.row_steps) * whole(self.row_steps)
        bias = whole((self.start_bias + self.bias) * UNIT)
        return {"rows": rows, "bias": bias, "early": early, "late": late}
