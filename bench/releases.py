"""Times the same commands in two builds of the program, which take turns."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

# With two threads a proof takes a different course each time.
COMMANDS = [
    "bench --game gomoku --depth 22",
    "bench --game xiangqi --depth 17",
    "perft --game xiangqi --depth 5",
    "expect --game mnk:4,4,4 --rewards 20,10,-20",
    "expect --game mnk:4,4,4 --opponent epsilon:0.1",
    "expect --game mnk:5,4,4 --rewards 20,10,-20 --agent o",
    "solve --game mnk:6,5,4 --threads 1",
    "count --game mnk:5,5,5",
    "prove --game mnk:8,4,4 --threads 1",
    "prove --game mnk:8,7,5 --threads 1",
    "grade --game mnk:4,4,4 --player minimax",
    "table --game mnk:4,4,4 --moves 5,6 --out table.npz",
]


def seconds(program: Path, command: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([program, *command.split()], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="the commands that contain this text")
    given = parser.parse_args()
    programs = given.old.resolve(), given.new.resolve()
    print("| Command | Old, s | New, s | New / old |\n|---|---|---|---|")
    for command in (command for command in COMMANDS if given.only in command):
        rounds = [[seconds(each, command) for each in programs] for _ in range(given.rounds)]
        # A shared machine only ever adds time, so the least is the steadiest figure.
        old, new = map(min, zip(*rounds, strict=True))
        print(f"| `{command}` | {old:.3f} | {new:.3f} | {new / old:.2f} |", flush=True)


if __name__ == "__main__":
    main()
