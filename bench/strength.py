"""Tabulates and charts matches, from what `plywise match --json` printed."""

import argparse
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

Z_95 = 1.96


@dataclass
class Match:
    label: str
    result: dict[str, Any]

    @property
    def score(self) -> float:
        return float(self.result["wins"] + self.result["draws"] / 2) / int(self.result["games"])

    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays between 0 and 1. Draws narrow it, as they vary less."""
        games, score = self.result["games"], self.score
        variance = score * (1 - score) - self.result["draws"] / games / 4
        pull = Z_95**2 / games
        half = math.sqrt(pull * max(variance, 0) + pull**2 / 4)
        return (score + pull / 2 - half) / (1 + pull), (score + pull / 2 + half) / (1 + pull)

    def row(self) -> str:
        result = self.result
        low, high = self.interval()
        cells = [
            self.label,
            "{wins}, {draws}, {losses}".format(**result),
            f"{self.score:.0%} ({100 * low:.0f} to {100 * high:.0f})",
            f"{400 * math.log10(self.score / (1 - self.score)):+.0f}" if 0 < self.score < 1 else "",
            "{conduct_a[mean_move_ms]:.0f}, {conduct_b[mean_move_ms]:.0f}".format(**result),
            "{conduct_a[forfeits]}, {conduct_b[forfeits]}".format(**result),
        ]
        return f"| {' | '.join(cells)} |"


def read_match(argument: str) -> Match:
    label, _, path = argument.rpartition("=")
    result = json.loads(Path(path).read_bytes())
    # A game that the peer forfeits says nothing of strength. Our own forfeits count as losses.
    for key in ("games", "wins"):
        result[key] -= result["conduct_b"]["forfeits"]
    return Match(label or path, result)


def draw(matches: list[Match], path: Path) -> None:
    figure, axes = plt.subplots(figsize=(8, 0.9 + 0.33 * len(matches)), layout="constrained")
    for place, match in enumerate(matches):
        colour = "tab:red" if match.result["game"] == "xiangqi" else "tab:blue"
        axes.plot([100 * end for end in match.interval()], [place, place], color=colour)
        axes.plot(100 * match.score, place, "o", color=colour)
    axes.axvline(50, color="grey", linewidth=0.8)
    axes.set_yticks(
        range(len(matches)), [f"{each.label} ({each.result['games']} games)" for each in matches]
    )
    axes.set(xlim=(0, 101), ylim=(len(matches) - 0.5, -0.5))
    axes.set_xlabel("plywise's score, %, with its 95% interval")
    axes.grid(axis="x", alpha=0.3)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", type=read_match, nargs="+", metavar="LABEL=FILE")
    parser.add_argument("--chart", type=Path)
    options = parser.parse_args()
    print("| Against | Wins, draws, losses | Score (95%) | Elo | Mean ms a move | Forfeits |")
    print("|---|---|---|---|---|---|", *(match.row() for match in options.matches), sep="\n")
    if options.chart:
        draw(options.matches, options.chart)


if __name__ == "__main__":
    main()
