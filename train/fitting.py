"""What the fits that write weights have in common."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from incidence import Incidence

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# The lambda-return runs from minus this to this.
CERTAIN_WIN = 10_000
# Rounding the weights may move the engine's numbers this far from the trainer's, on average.
LARGEST_MEAN_DIFFERENCE = 8
BACKWARD_STEP, BACKWARD_STEPS = 0.85, 20


def fit_parser(
    description: str | None, feature_program: str, group_kb: int
) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("shards", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--features", type=Path, default=Path("build/check/train", feature_program))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--rate", type=float, default=1, help="times the usual rate of learning")
    parser.add_argument(
        "--group", type=int, default=group_kb, metavar="KB", help="of shards to learn from at once"
    )
    return parser


def set_rate(optimiser: torch.optim.Optimizer, peak: float, done: float) -> None:
    """It rises over the first twentieth of the fit, and then falls to nothing."""
    for group in optimiser.param_groups:
        group["lr"] = peak * min(0.04 + 20 * done, 1 - done)


def draw_back(scale_change: Callable[[float], None], held_out_loss: Callable[[], float]) -> None:
    """Toward the starting weights, as far as helps most on the positions held out.

    They stand for all the games that they were fitted to, which the fit has partly forgotten.
    """
    losses = []
    for _ in range(BACKWARD_STEPS):
        losses.append(held_out_loss())
        scale_change(BACKWARD_STEP)
    least = min(losses)
    share = BACKWARD_STEP ** losses.index(least)
    scale_change(share / BACKWARD_STEP**BACKWARD_STEPS)
    print(f"Keeping {share:.0%} of the change: held out {least:.6f}", flush=True)


def run_fit(fit: Callable[[argparse.Namespace], bool], parser: argparse.ArgumentParser) -> int:
    """The exit status: 1 if the engine disagrees with the trainer, and 2 for bad input."""
    options = parser.parse_args()
    # Unused weights and their moments decay into numbers so small that they are slow to work with.
    torch.set_flush_denormal(True)
    try:
        Incidence.use_kernels_in(options.features.parent)
        return 0 if fit(options) else 1
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 2
