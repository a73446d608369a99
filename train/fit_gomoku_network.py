"""Fits the Gomoku network to shards of self-play: its score, and its ranking of moves."""

import argparse
import sys
from collections.abc import Sequence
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
from gomoku_data import BY_ENGINE, LAMBDA_RETURN, PLAYED, PRIOR, SCORE, Batch, Positions
from gomoku_model import PRIOR_PER_LOG_ODDS, SCORE_PER_LOG_ODDS, VERSION, Network
from shard_stream import ShardStream
from soap import Soap
from torch import Tensor
from torch.nn.functional import cross_entropy
from weights_file import read_weights, write_weights

LIKELY_LOSS = -10_000
# The ranking costs the most and learns the fastest, so it sees only one batch in this many.
RANKED_EVERY = 3
# Enough positions that a unit which is only rare is not taken for idle.
IDLENESS_SAMPLE = 4096


def losses(
    network: Network, batch: Batch, return_share: float, ranks: bool
) -> tuple[Tensor, Tensor]:
    """Of the scores, and of the ranking."""
    heads = batch.heads
    scores, priors = network(batch, ranks)
    searched = (heads[:, SCORE] / SCORE_PER_LOG_ODDS).sigmoid()
    wanted = torch.lerp(searched, (heads[:, LAMBDA_RETURN] / CERTAIN_WIN + 1) / 2, return_share)
    score_loss = (scores.sigmoid() - wanted).square().mean()
    if priors is None:
        return score_loss, scores.new_zeros(())
    # In a lost position one move is as good as another.
    played = heads[:, PLAYED].masked_fill(heads[:, SCORE] <= LIKELY_LOSS, -1)
    total = cross_entropy(priors, played, ignore_index=-1, reduction="sum")
    return score_loss, total / (played >= 0).sum().clamp(min=1)


def held_out_losses(network: Network, stream: ShardStream[Batch], return_share: float) -> Tensor:
    with torch.no_grad():
        unseen = [losses(network, batch, return_share, True) for batch in stream.held_out]
    return torch.tensor(unseen).mean(0)


def mean_lead(network: Network, stream: ShardStream[Batch]) -> float:
    with torch.no_grad():
        return float(
            torch.cat([network(batch, False)[0] for batch in stream.held_out]).abs().mean()
        )


def described(both: Tensor) -> str:
    return "held out: score {:.5f}, rank {:.3f}".format(*both)


def teach(network: Network, stream: ShardStream[Batch], options: argparse.Namespace) -> None:
    optimiser = Soap(network.parameters(), options.decay)
    start = [parameter.detach().clone() for parameter in network.parameters()]
    for epoch in range(options.epochs):
        for step, (done, batch) in enumerate(stream.epoch()):
            set_rate(optimiser, 0.01 * options.rate, (epoch + done) / options.epochs)
            ranks = step % RANKED_EVERY == 0
            score_loss, rank_loss = losses(network, batch, options.return_share, ranks)
            optimiser.zero_grad(set_to_none=True)
            (score_loss + options.ranking * rank_loss).backward()
            optimiser.step()
        unseen = held_out_losses(network, stream, options.return_share)
        print(f"Epoch {epoch + 1}, {described(unseen)}", flush=True)

    def scale_change(factor: float) -> None:
        for parameter, first in zip(network.parameters(), start, strict=True):
            parameter.data = torch.lerp(first, parameter.data, factor)

    def held_out_loss() -> float:
        score_loss, rank_loss = held_out_losses(network, stream, options.return_share)
        return float(score_loss + options.ranking / RANKED_EVERY * rank_loss)

    if options.start:
        draw_back(scale_change, held_out_loss)


def mean_differences(network: Network, positions: Positions) -> tuple[float, float]:
    """Between the engine and the trainer: in the score, and in the prior of the move played."""
    batch = positions.batch(np.arange(min(len(positions), 4000)))
    heads = batch.heads
    with torch.no_grad():
        scores, priors = network(batch)
    played = priors.gather(1, heads[:, PLAYED, None].clamp(min=0))[:, 0]
    score_gaps = scores * SCORE_PER_LOG_ODDS - heads[:, BY_ENGINE]
    prior_gaps = (played * PRIOR_PER_LOG_ODDS - heads[:, PRIOR])[heads[:, PLAYED] >= 0]
    return float(score_gaps.abs().mean()), float(prior_gaps.abs().mean())


def fit(options: argparse.Namespace) -> bool:
    """False if the engine does not score as the trainer does with the weights that it wrote."""
    torch.manual_seed(options.seed)

    def read(shards: Sequence[Path]) -> Positions:
        return Positions(options.features, shards)

    network = Network(Positions(options.features, [], options.start), DEVICE)
    if options.start:
        network.start_from(read_weights(options.start, "gomoku"))
    stream = ShardStream(options.shards, read, options.group * 1000, options.batch, options.seed)
    unseen = held_out_losses(network, stream, options.return_share)
    print(f"About {stream.size:,} positions, {described(unseen)}", flush=True)
    first_lead = mean_lead(network, stream)
    if options.revive:
        revived = network.revive(stream.sample(IDLENESS_SAMPLE))
        print(f"Starting {revived} idle units afresh", flush=True)
    teach(network, stream, options)
    if options.start:
        # A search sees more than the network, so each fit to its scores would widen the scale that
        # the search's margins and the review's curves expect.
        factor = first_lead / mean_lead(network, stream)
        print(f"Scaling the scores by {factor:.2f}", flush=True)
        network.scale_scores(factor)
    write_weights(options.out, "gomoku", network.quantised(), VERSION)

    checked = Positions(options.features, options.shards[-1:], options.out)
    score, prior = mean_differences(network, checked)
    print(f"The engine differs by {score:.1f} in score, and by {prior:.1f} in prior")
    return max(score, prior) <= LARGEST_MEAN_DIFFERENCE


def main() -> int:
    parser = fit_parser(__doc__, "gomoku_network_features", group_kb=8000)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--batch", type=int, default=256, help="positions in a step")
    parser.add_argument(
        "--hindsight",
        dest="return_share",
        type=float,
        default=0.7,
        help="the lambda-return's share of the target",
    )
    parser.add_argument("--ranking", type=float, default=0.03, help="its weight in the loss")
    parser.add_argument("--decay", type=float, default=0.005, help="of the weights")
    parser.add_argument("--revive", action="store_true", help="start the idle units afresh")
    return run_fit(fit, parser)


if __name__ == "__main__":
    sys.exit(main())
