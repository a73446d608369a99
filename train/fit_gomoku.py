"""Fits the Gomoku engine's table of weights to shards of its own games."""

import argparse
import itertools
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SHAPES = [
    *("dead", "foul", "closed_one", "one", "closed_two", "two", "wide_two", "widest_two"),
    *("closed_three", "three", "wide_three", "four", "open_four", "five"),
]
PAIRS = [(high, low) for high in range(len(SHAPES)) for low in range(high + 1)]

SCORE_PER_LOG_ODDS = 200
WORTH_SCALE = 8
PRIOR_PER_LOG_ODDS = 64
WIN = 30000
RESULT_SHARE = 0.5  # of the target; the rest is the search's score


@dataclass
class Positions:
    results: Floats
    scores: Floats
    counts: NDArray[np.float32]
    candidates: list[NDArray[np.uint16]]
    played: NDArray[np.int16]


def read_positions(features: Path, shards: list[Path]) -> Positions:
    written = subprocess.run([features, *shards], stdout=subprocess.PIPE, check=True).stdout
    numbers = np.frombuffer(written, np.int16)
    fixed, at, heads, candidates = 4 + 2 * len(PAIRS), 0, [], []
    while at < len(numbers):
        end = at + fixed + 2 * int(numbers[at + 2])
        heads.append(numbers[at : at + fixed])
        candidates.append(numbers[at + fixed : end].view(np.uint16).reshape(-1, 2))
        at = end
    rows = np.array(heads)
    results, scores = rows[:, 0].astype(float), rows[:, 1].astype(float)
    return Positions(results, scores, rows[:, 4:].astype(np.float32), candidates, rows[:, 3])


def sigmoid(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2))


def fit_worth(positions: Positions) -> Floats:
    """Logistic regression by Newton's method. The last weight is the worth of having the move."""
    # A short win is found by the search of fours, and so is never evaluated.
    kept = positions.scores < WIN - 9
    inputs = np.column_stack([positions.counts[kept], np.ones(kept.sum(), np.float32)])
    inputs[:, len(PAIRS) : -1] *= -1
    by_search = sigmoid(positions.scores[kept] / SCORE_PER_LOG_ODDS)
    targets = RESULT_SHARE * (positions.results[kept] + 1) / 2 + (1 - RESULT_SHARE) * by_search
    # Open and dead space is counted by the hundred, and must not stand in for the board's size.
    is_space = [high <= SHAPES.index("one") for high, _ in PAIRS]
    penalties = np.array([1e9 if space else 1000 for space in is_space * 2] + [1])
    weights = np.zeros(inputs.shape[1])
    for _ in range(10):
        guesses = sigmoid(inputs @ weights.astype(np.float32))
        curvature = (inputs.T * (guesses * (1 - guesses)).astype(np.float32)) @ inputs
        slope = inputs.T @ (guesses - targets).astype(np.float32) + penalties * weights
        weights -= np.linalg.solve(curvature + np.diag(penalties), slope)
    error = np.sqrt(np.mean((guesses - targets) ** 2))
    print(f"worth: {len(targets)} positions, error {error:.4f} against {targets.std():.4f}")
    return weights * SCORE_PER_LOG_ODDS * WORTH_SCALE


def pair_counts(keys: NDArray[np.uint16]) -> Floats:
    """For each set of four shapes, how often it has each pair."""
    shapes = keys[:, None] >> np.array([0, 4, 8, 12]) & 15
    counts = np.zeros((len(keys), len(PAIRS)))
    for a, b in itertools.combinations(shapes.T, 2):
        high, low = np.maximum(a, b), np.minimum(a, b)
        counts[np.arange(len(keys)), high * (high + 1) // 2 + low] += 1
    return counts


def descend(slope_at: Callable[[Floats], Floats], weights: Floats, steps: int) -> Floats:
    """Adam, with a step that shrinks to nothing."""
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        slope = slope_at(weights)
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        size = np.sqrt(square / (1 - 0.99**step)) + 1e-5
        weights = weights - 0.03 * (1 - step / steps) * mean / size
    return weights


def fit_prior(positions: Positions, steps: int) -> Floats:
    """A softmax over each position's candidates, to predict the move that the search chose."""
    kept = np.flatnonzero((positions.played >= 0) & (positions.scores > -WIN // 2))
    keys = np.flatnonzero(np.bincount(np.concatenate(positions.candidates).ravel()))
    place = np.zeros(65536, np.int64)
    place[keys] = np.arange(len(keys))
    pairs = pair_counts(keys.astype(np.uint16))
    random, losses = np.random.default_rng(0), []

    def slope_at(weights: Floats) -> Floats:
        batch = random.choice(kept, 1024)
        sizes = [len(positions.candidates[index]) for index in batch]
        starts = np.cumsum([0, *sizes[:-1]])
        own, others = place[np.concatenate([positions.candidates[index] for index in batch])].T
        attack, defence = weights @ pairs.T
        odds = np.exp(attack[own] + defence[others])
        errors = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        chosen = starts + positions.played[batch]
        losses.append(-np.log(errors[chosen]).mean())
        errors[chosen] -= 1
        by_key = np.array([np.bincount(side, errors, len(keys)) for side in (own, others)])
        return np.asarray(by_key @ pairs / len(batch) + 1e-4 * weights)

    weights = descend(slope_at, np.zeros((2, len(PAIRS))), steps)
    print(f"prior: {len(kept)} positions, loss {losses[0]:.3f} to {np.mean(losses[-50:]):.3f}")
    return weights * PRIOR_PER_LOG_ODDS


def table_text(worth: Floats, prior: Floats) -> str:
    columns = np.vstack([worth[:-1].reshape(2, -1), prior]).round().astype(int)
    rows = "".join(
        f"    {{{', '.join(map(str, row))}}},  // {SHAPES[high]}, {SHAPES[low]}\n"
        for row, (high, low) in zip(columns.T, PAIRS, strict=True)
    )
    return (
        "// Written by train/fit_gomoku.py, from the engine's own games.\n#pragma once\n\n"
        '#include "games/gomoku/engine/weights.hpp"\n\nnamespace plywise::gomoku {\n\n'
        "/// The worth of having the move.\n"
        f"constexpr int tempo = {round(worth[-1] / WORTH_SCALE)};\n\n// clang-format off\n"
        f"constexpr std::array<PointWeights, pair_count> pair_weights{{{{\n{rows}}}}};\n"
        "// clang-format on\n\n}  // namespace plywise::gomoku\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shards", type=Path, nargs="+")
    parser.add_argument("--features", type=Path, default=Path("build/check/train/gomoku_features"))
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--out", type=Path, default=Path("src/games/gomoku/engine/fitted.hpp"))
    options = parser.parse_args()
    positions = read_positions(options.features, options.shards)
    options.out.write_text(table_text(fit_worth(positions), fit_prior(positions, options.steps)))


if __name__ == "__main__":
    main()
