"""Fits the Xiangqi evaluation to shards of self-play: the tables first, and then the network."""

import argparse
import math
import sys
from collections.abc import Callable

import numpy as np
import torch
from feature_sums import FeatureSets
from fitting import CERTAIN_WIN, DEVICE, LARGEST_MEAN_DIFFERENCE, fit_parser, run_fit
from numpy.typing import NDArray
from torch import Tensor
from weights_file import write_weights
from xiangqi_data import (
    BY_NETWORK,
    BY_TABLES,
    FIRST_FEATURE,
    LAMBDA_RETURN,
    SCORE,
    Positions,
    read_positions,
)
from xiangqi_model import Network, Tables, points

BATCH = 1024
HELD_OUT_SHARE = 0.03
# A mate is taught as a lead above any other, and less for each ply that it takes.
MATE = 30_000
LARGEST_LEAD, LEAD_AT_MATE, LEAD_PER_PLY = 3500, 5500, 120

Batch = tuple[Tensor, FeatureSets]
Scorer = Callable[[Tensor, FeatureSets], Tensor]


def batches_of(rows: NDArray[np.int16], feature_count: int) -> list[Batch]:
    return [
        (
            torch.from_numpy(part[:, :FIRST_FEATURE].astype(np.float32)).to(DEVICE),
            FeatureSets(part[:, FIRST_FEATURE:].reshape(2 * len(part), -1), feature_count, DEVICE),
        )
        for part in np.array_split(rows, math.ceil(len(rows) / BATCH))
    ]


def leads(scores: Tensor) -> Tensor:
    by_mate = LEAD_AT_MATE - LEAD_PER_PLY * (MATE - scores.abs())
    return scores.sign() * torch.maximum(scores.abs().clamp(max=LARGEST_LEAD), by_mate)


class Lessons:
    def __init__(self, positions: Positions, seed: int) -> None:
        rows, feature_count = positions.rows, len(positions.mirrors)
        # Rows of one game stand together, so those held out are of other games.
        self.size = len(rows) - max(int(len(rows) * HELD_OUT_SHARE), 1)
        order = np.random.default_rng(seed).permutation(self.size)
        self.training = batches_of(rows[order], feature_count)
        self.held_out = batches_of(rows[self.size :], feature_count)
        self.scale = positions.scale

    def loss(self, scorer: Scorer, batch: Batch, return_share: float) -> Tensor:
        rows = batch[0]
        predicted, lead = scorer(*batch) / self.scale, leads(rows[:, SCORE]) / self.scale
        wanted = torch.lerp(
            lead.sigmoid(), (rows[:, LAMBDA_RETURN] / CERTAIN_WIN + 1) / 2, return_share
        )
        # A second, wider view keeps won positions in order, which is what ends a game.
        wide = (predicted / 5).sigmoid() - (lead / 5).sigmoid()
        return ((predicted.sigmoid() - wanted).square() + wide.square() / 2).mean()

    def teach(
        self,
        model: Tables | Network,
        scorer: Scorer,
        epochs: int,
        return_share: float,
        decay: float,
    ) -> None:
        optimiser = torch.optim.Adam(model.parameters())
        steps = epochs * len(self.training) + 20
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, 0.004, total_steps=steps, pct_start=0.1, cycle_momentum=False
        )
        for epoch in range(1, epochs + 1):
            model.train()
            seen = 0.0
            for index in torch.randperm(len(self.training)).tolist():
                loss = self.loss(scorer, self.training[index], return_share)
                optimiser.zero_grad()
                (loss + decay / self.size * model.penalty()).backward()
                optimiser.step()
                schedule.step()
                if isinstance(model, Network):
                    model.keep_in_range()
                seen += float(loss) / len(self.training)
            model.eval()
            unseen = np.mean(
                [float(self.loss(scorer, each, return_share)) for each in self.held_out]
            )
            name = type(model).__name__
            print(f"{name}, epoch {epoch}: loss {seen:.6f}, held out {unseen:.6f}", flush=True)


def mean_difference(scorer: Scorer, batches: list[Batch], column: int) -> float:
    with torch.no_grad():
        gaps = [scorer(rows, sets) - rows[:, column] for rows, sets in batches]
    return float(torch.cat(gaps).abs().mean())


def fit(options: argparse.Namespace) -> bool:
    """False if the engine does not score as the trainer does with the weights that it wrote."""
    torch.manual_seed(options.seed)
    positions = read_positions(options.features, options.shards)
    if len(positions.rows) < 100:
        raise ValueError(f"the shards have only {len(positions.rows)} quiet positions")
    tables, network = Tables(positions).to(DEVICE), Network(positions).to(DEVICE).eval()
    lessons = Lessons(positions, options.seed)
    print(f"{len(positions.rows):,} positions", flush=True)

    def by_tables(rows: Tensor, sets: FeatureSets) -> Tensor:
        return points(tables(sets), rows)

    def by_network(rows: Tensor, sets: FeatureSets) -> Tensor:
        return points(tables(sets) + network(sets), rows)

    lessons.teach(tables, by_tables, options.table_epochs, options.return_share, decay=3)
    tables.requires_grad_(False)
    lessons.teach(network, by_network, options.epochs, options.return_share, options.decay)
    write_weights(options.out, "xiangqi", tables.quantised() | network.quantised())

    checked = read_positions(options.features, options.shards[-1:], options.out)
    sample = batches_of(checked.rows, len(checked.mirrors))
    alone = mean_difference(by_tables, sample, BY_TABLES)
    together = mean_difference(by_network, sample, BY_NETWORK)
    print(f"The engine differs by {alone:.1f} points, and by {together:.1f} with the network")
    return max(alone, together) <= LARGEST_MEAN_DIFFERENCE


def main() -> int:
    parser = fit_parser(__doc__, "xiangqi_features")
    parser.add_argument("--table-epochs", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=12, help="for the network")
    parser.add_argument(
        "--hindsight",
        dest="return_share",
        type=float,
        default=0.5,
        help="the lambda-return's share of the target",
    )
    parser.add_argument("--decay", type=float, default=1, help="of the network's weights")
    return run_fit(fit, parser)


if __name__ == "__main__":
    sys.exit(main())
