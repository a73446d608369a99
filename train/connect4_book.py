"""Makes the opening book of Connect Four: the score of every position with up to six stones.

The program's own solver finds each. Scores are added to a journal as they come, so a run that is
stopped goes on from there.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from weights_file import write_weights

WIDTH, HEIGHT = 7, 6
STRIDE = HEIGHT + 1
# No game ends so soon, so these need no rule but the height of a column.
STONES = 6
ROOT = Path(__file__).resolve().parents[1]


def columns_of(moves: str) -> list[int]:
    """For each column, a bit for each of the first side's stones, and a bit on top."""
    columns = [1] * WIDTH
    for ply, move in enumerate(moves):
        top = 1 << columns[int(move) - 1].bit_length() - 1
        columns[int(move) - 1] += top if ply % 2 else 2 * top
    return columns


def code_of(moves: str) -> int:
    """The lesser of the position's code and its mirror image's."""
    columns = columns_of(moves)
    return min(
        sum(column << STRIDE * index for index, column in enumerate(order))
        for order in (columns, columns[::-1])
    )


def positions(stones: int, moves: str = "", met: set[int] | None = None) -> Iterator[str]:
    """Each after those that follow it, so that the solver's table already knows them."""
    met = set() if met is None else met
    for move in "4352617" if len(moves) < stones else "":
        if moves.count(move) < HEIGHT and (code := code_of(moves + move)) not in met:
            met.add(code)
            yield from positions(stones, moves + move, met)
    yield moves


def solve(wanted: list[str], journal: Path, command: list[str]) -> dict[str, int]:
    lines = journal.read_text().splitlines(keepends=True) if journal.exists() else []
    whole = [line for line in lines if line.endswith("\n")]
    scores = {entry["moves"]: entry["score"] for entry in map(json.loads, whole)}
    journal.write_text("".join(whole))
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as solver,
        journal.open("a") as log,
    ):
        assert solver.stdin
        assert solver.stdout
        for moves in wanted:
            if moves in scores:
                continue
            print(json.dumps({"moves": moves}), file=solver.stdin, flush=True)
            scores[moves] = json.loads(solver.stdout.readline())["score"]
            print(json.dumps({"moves": moves, "score": scores[moves]}), file=log, flush=True)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--journal", type=Path, required=True)
    parser.add_argument("--out", type=Path, default=ROOT / "weights" / "connect4.weights")
    parser.add_argument("--program", default=str(ROOT / "build" / "release" / "plywise"))
    parser.add_argument("options", nargs="*", help="for `solve`, after --, such as --memory 8000")
    given = parser.parse_args()
    wanted = list(positions(STONES))
    command = [given.program, "solve", "--game", "connect4", "--no-book", "--no-moves", "--json"]
    scores = solve(wanted, given.journal, [*command, "--quiet", "--positions", "-", *given.options])
    entries = sorted((code_of(moves), scores[moves]) for moves in wanted)
    columns = [[code >> STRIDE * index & 127 for index in range(WIDTH)] for code, _ in entries]
    arrays = {"columns": np.array(columns), "scores": np.array([score for _, score in entries])}
    write_weights(given.out, "connect4", arrays)


if __name__ == "__main__":
    main()
