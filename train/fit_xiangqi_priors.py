"""Fits Xiangqi's priors to the quiet moves of self-play, and adds them to a file of weights."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from feature_program import read_features
from fitting import DEVICE, LARGEST_MEAN_DIFFERENCE, fit_parser, run_fit, set_rate
from incidence import Incidence
from numpy.typing import NDArray
from shard_stream import ShardStream
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from weights_file import read_weights, whole, write_weights

BATCH = 1024
#: A prior of this much is one unit of log-odds.
PRIOR_SCALE = 64
UNIT = 255
KEY_SCALE = 1024 * PRIOR_SCALE / UNIT
#: How the engine holds each array.
SCALES = {
    "rows": UNIT,
    "bias": UNIT,
    "departures": KEY_SCALE,
    "arrivals": KEY_SCALE,
    "tactics": PRIOR_SCALE,
}

#: The inputs, and the departures, arrivals and tactics of the moves.
Batch = tuple[Incidence, Tensor]


class Choices:
    """What xiangqi_prior_features writes."""

    def __init__(self, program: Path, shards: Sequence[Path], weights: Path | None = None) -> None:
        self.sizes, numbers = read_features(program, shards, weights, np.int16)
        self.first_move = 1 + self.sizes["most_inputs"]
        self.rows = numbers.reshape(-1, self.first_move + 3 * self.sizes["most_moves"])

    def __len__(self) -> int:
        return len(self.rows)

    def batch(self, chosen: NDArray[np.int64]) -> Batch:
        part = self.rows.take(chosen, 0)
        moves = torch.from_numpy(part[:, self.first_move :]).to(DEVICE).long()
        inputs = Incidence.of_padded(
            part[:, 1 : self.first_move], self.sizes["input_count"], DEVICE
        )
        return inputs, moves.view(len(part), 3, -1)


class Priors(nn.Module):
    """As src/games/xiangqi/engine/prior_network.hpp describes it."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        super().__init__()
        self.rows = nn.Parameter(torch.randn(sizes["input_count"], sizes["width"]) * 0.03)
        self.bias = nn.Parameter(torch.full((sizes["width"],), 0.4))
        self.departures = nn.Parameter(torch.randn(sizes["placement_count"], sizes["width"]) * 0.05)
        self.arrivals = nn.Parameter(torch.randn(sizes["placement_count"], sizes["width"]) * 0.05)
        self.tactics = nn.Parameter(torch.zeros(sizes["tactic_count"]))

    def start_from(self, arrays: Mapping[str, Tensor]) -> None:
        for name, parameter in self.named_parameters():
            parameter.data = arrays[f"prior_{name}"].view_as(parameter) / SCALES[name]

    def forward(self, inputs: Incidence, moves: Tensor) -> Tensor:
        hidden = (self.bias + inputs.sums(self.rows)).clamp(0, 1)
        departure, arrival, tactic = moves.clamp(min=0).unbind(1)
        priors = (
            (hidden @ self.departures.T).gather(1, departure)
            + (hidden @ self.arrivals.T).gather(1, arrival)
            + self.tactics.expand(len(moves), -1).gather(1, tactic)
        )
        return priors.masked_fill(moves[:, 0] < 0, -100)

    def quantised(self) -> dict[str, NDArray[np.int64]]:
        return {
            f"prior_{name}": whole(each * SCALES[name]) for name, each in self.named_parameters()
        }


def loss_of(priors: Tensor) -> Tensor:
    return cross_entropy(priors, priors.new_zeros(len(priors), dtype=torch.long))


def teach(model: Priors, stream: ShardStream[Batch], options: argparse.Namespace) -> None:
    # The keys have further to go than the rows, of which dozens are summed.
    pace = {"rows": 0.004, "bias": 0.004, "departures": 0.02, "arrivals": 0.02, "tactics": 0.02}
    optimisers = {name: torch.optim.AdamW([each]) for name, each in model.named_parameters()}
    for epoch in range(options.epochs):
        seen = []
        for done, batch in stream.epoch():
            model.zero_grad()
            loss = loss_of(model(*batch))
            loss.backward()
            seen.append(float(loss))
            for name, optimiser in optimisers.items():
                set_rate(optimiser, pace[name] * options.rate, (epoch + done) / options.epochs)
                optimiser.step()
        with torch.no_grad():
            priors = torch.cat([model(*batch) for batch in stream.held_out])
        first = float((priors.argmax(1) == 0).float().mean())
        losses = f"loss {np.mean(seen):.4f}, held out {loss_of(priors):.4f}"
        print(f"Epoch {epoch + 1}: {losses}, with {first:.1%} of moves first", flush=True)


def fit(options: argparse.Namespace) -> bool:
    """False if the engine does not rank as the trainer does with the weights that it wrote."""
    if not options.start:
        raise ValueError("--start must name the weights to add the priors to")
    torch.manual_seed(options.seed)
    version, arrays = read_weights(options.start, "xiangqi")
    model = Priors(Choices(options.features, [], options.start).sizes)
    if "prior_rows" in arrays:
        model.start_from(arrays)
    stream = ShardStream(
        options.shards,
        lambda shards: Choices(options.features, shards),
        options.group * 1000,
        BATCH,
        options.seed,
    )
    print(f"About {stream.size:,} positions", flush=True)
    teach(model.to(DEVICE), stream, options)
    kept = {name: whole(array) for name, array in arrays.items()}
    write_weights(options.out, "xiangqi", kept | model.quantised(), version)

    checked = Choices(options.features, options.shards[-1:], options.out)
    sample = np.arange(min(len(checked), 10_000))
    with torch.no_grad():
        ours = model(*checked.batch(sample))[:, 0].cpu() * PRIOR_SCALE
    difference = float((ours - torch.from_numpy(checked.rows[sample, 0])).abs().mean())
    print(f"The engine's priors differ by {difference:.1f}")
    return difference <= LARGEST_MEAN_DIFFERENCE


def main() -> int:
    parser = fit_parser(__doc__, "xiangqi_prior_features", group_kb=20_000)
    parser.add_argument("--epochs", type=int, default=3)
    return run_fit(fit, parser)


if __name__ == "__main__":
    sys.exit(main())
