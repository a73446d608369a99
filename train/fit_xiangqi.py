"""Fits the Xiangqi evaluation to shards of self-play: the tables first, and then the network."""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from fitting import (
    CERTAIN_WIN,
    DEVICE,
    LARGEST_MEAN_DIFFERENCE,
    draw_back,
    fit_parser,
    run_fit,
    set_rate,
)
from incidence import Incidence
from numpy.typing import NDArray
from shard_stream import ShardStream
from torch import Tensor
from weights_file import read_weights, whole, write_weights
from xiangqi_data import (
    BY_NETWORK,
    BY_TABLES,
    FIRST_FEATURE,
    LAMBDA_RETURN,
    SCORE,
    Positions,
    read_positions,
)
from xiangqi_model import VERSION, Network, Tables, points

# A mate is taught as a lead above any other, and less for each ply that it takes.
MATE = 30_000
LARGEST_LEAD, LEAD_AT_MATE, LEAD_PER_PLY = 3500, 5500, 120

Batch = tuple[Tensor, Incidence]
Scorer = Callable[[Tensor, Incidence], Tensor]


class Rows:
    def __init__(self, positions: Positions) -> None:
        self.rows, self.feature_count = positions.rows, positions.feature_count

    def __len__(self) -> int:
        return len(self.rows)

    def batch(self, chosen: NDArray[np.int64]) -> Batch:
        part = self.rows.take(chosen, 0)
        sets = part[:, FIRST_FEATURE:].reshape(2 * len(part), -1)
        heads = torch.from_numpy(part[:, :FIRST_FEATURE].astype(np.float32)).to(DEVICE)
        return heads, Incidence.of_padded(sets, self.feature_count, DEVICE)


def leads(scores: Tensor) -> Tensor:
    by_mate = LEAD_AT_MATE - LEAD_PER_PLY * (MATE - scores.abs())
    return scores.sign() * torch.maximum(scores.abs().clamp(max=LARGEST_LEAD), by_mate)


class Lessons:
    def __init__(self, options: argparse.Namespace, scale: int) -> None:
        def read(shards: Sequence[Path]) -> Rows:
            return Rows(read_positions(options.features, shards))

        self.stream = ShardStream(
            options.shards, read, options.group * 1000, options.batch, options.seed
        )
        self.options, self.scale = options, scale

    def loss(self, scorer: Scorer, batch: Batch) -> Tensor:
        rows = batch[0]
        predicted, lead = scorer(*batch) / self.scale, leads(rows[:, SCORE]) / self.scale
        wanted = torch.lerp(
            lead.sigmoid(),
            (rows[:, LAMBDA_RETURN] / CERTAIN_WIN + 1) / 2,
            self.options.return_share,
        )
        # A second, wider view keeps won positions in order, which is what ends a game.
        wide = (predicted / 5).sigmoid() - (lead / 5).sigmoid()
        return ((predicted.sigmoid() - wanted).square() + wide.square() / 2).mean()

    def held_out_loss(self, scorer: Scorer) -> float:
        with torch.no_grad():
            return float(np.mean([float(self.loss(scorer, each)) for each in self.stream.held_out]))

    def teach(self, model: Tables | Network, scorer: Scorer, epochs: int, decay: float) -> None:
        decaying = {"params": model.decaying(), "weight_decay": 2 * decay / self.stream.size}
        optimiser = torch.optim.Adam([decaying, {"params": model.free()}])
        for epoch in range(epochs):
            model.train()
            seen = []
            for done, batch in self.stream.epoch():
                set_rate(optimiser, 0.004 * self.options.rate, (epoch + done) / epochs)
                loss = self.loss(scorer, batch)
                optimiser.zero_grad(set_to_none=True)
                loss.backward()
                optimiser.step()
                seen.append(float(loss))
            model.eval()
            losses = f"loss {np.mean(seen):.6f}, held out {self.held_out_loss(scorer):.6f}"
            print(f"{type(model).__name__}, epoch {epoch + 1}: {losses}", flush=True)


def mean_difference(scorer: Scorer, batches: Iterable[Batch], column: int) -> float:
    with torch.no_grad():
        gaps = [scorer(rows, sets) - rows[:, column] for rows, sets in batches]
    return float(torch.cat(gaps).abs().mean())


def fit(options: argparse.Namespace) -> bool:
    """False if the engine does not score as the trainer does with the weights that it wrote."""
    torch.manual_seed(options.seed)
    layout = read_positions(options.features, [], options.start)
    tables, network = Tables(layout), Network(layout, DEVICE)
    kept = {}  # such as the priors
    if options.start:
        earlier = read_weights(options.start, "xiangqi")
        tables.start_from(earlier.arrays)
        network.start_from(earlier)
        kept = {name: whole(array) for name, array in earlier.arrays.items()}
    tables, network = tables.to(DEVICE), network.to(DEVICE).eval()
    lessons = Lessons(options, layout.scale)

    def by_tables(rows: Tensor, sets: Incidence) -> Tensor:
        return points(tables(sets), rows)

    def by_network(rows: Tensor, sets: Incidence) -> Tensor:
        return points(tables(sets) + network(rows, sets), rows)

    before = lessons.held_out_loss(by_network)
    print(f"About {lessons.stream.size:,} positions; held out {before:.6f}", flush=True)
    lessons.teach(tables, by_tables, options.table_epochs, decay=3)
    tables.requires_grad_(False)
    lessons.teach(network, by_network, options.epochs, options.decay)
    if options.start:
        draw_back(network.scale_change, lambda: lessons.held_out_loss(by_network))
    if options.compact:
        uses = torch.stack([sets.uses() for _, sets in lessons.stream.held_out]).mean(0)
        network.coarsen_rare_rows(uses)
        print(f"Compact: held out {lessons.held_out_loss(by_network):.6f}", flush=True)
    write_weights(options.out, "xiangqi", kept | tables.quantised() | network.quantised(), VERSION)

    checked = Rows(read_positions(options.features, options.shards[-1:], options.out))
    sample = [checked.batch(np.arange(min(len(checked), 10_000)))]
    alone = mean_difference(by_tables, sample, BY_TABLES)
    together = mean_difference(by_network, sample, BY_NETWORK)
    print(f"The engine differs by {alone:.1f} points, and by {together:.1f} with the network")
    return max(alone, together) <= LARGEST_MEAN_DIFFERENCE


def main() -> int:
    parser = fit_parser(__doc__, "xiangqi_features", group_kb=40_000)
    parser.add_argument("--table-epochs", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=12, help="for the network")
    parser.add_argument(
        "--hindsight",
        dest="return_share",
        type=float,
        default=0.5,
        help="the lambda-return's share of the target",
    )
    parser.add_argument("--batch", type=int, default=4096, help="positions for a step")
    parser.add_argument("--decay", type=float, default=1, help="of the network's weights")
    parser.add_argument(
        "--compact", action="store_true", help="round rare features more, for weights that ship"
    )
    return run_fit(fit, parser)


if __name__ == "__main__":
    sys.exit(main())
