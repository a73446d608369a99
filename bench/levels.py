"""Plays each of the engine's levels against the one below. Other options go to `plywise match`."""

import argparse
import json
import subprocess
from pathlib import Path

TOP_LEVEL = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--program", type=Path, default=Path("build/release/plywise"))
    parser.add_argument("--levels", type=int, nargs="+", default=range(2, TOP_LEVEL + 1))
    options, passed_on = parser.parse_known_args()
    print("| Level | Wins, draws, losses | Elo above the level below | Mean ms a move |")
    print("|---|---|---|---|")
    for level in options.levels:
        players = [f"engine:{level}", f"engine:{level - 1}"]
        command = [options.program, "match", *players, *passed_on, "--quiet", "--json"]
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        row = "| {wins}, {draws}, {losses} | {elo:.0f} ± {elo_error:.0f} ".format(**result)
        print(f"| {level} {row}| {result['conduct_a']['mean_move_ms']} |", flush=True)


if __name__ == "__main__":
    main()
