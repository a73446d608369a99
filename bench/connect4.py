"""Times Connect Four's solvers on the empty board and on sets of positions, with no book.

A peer is a command that reads a string of columns on each line, and answers with a line that ends
in the score. The clock starts once it has answered an easy position, so its start is not counted.
"""

import argparse
import os
import signal
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EASY = "172737"


def seconds(command: str, rows: list[list[str]], limit: float) -> float | None:
    """None if it does not finish in time."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, shell=True, stdin=pipe, stdout=pipe, text=True, start_new_session=True
    ) as solver:
        assert solver.stdin
        assert solver.stdout
        print(EASY, file=solver.stdin, flush=True)
        solver.stdout.readline()
        timer = threading.Timer(limit, os.killpg, [solver.pid, signal.SIGKILL])
        timer.start()
        start = time.perf_counter()
        solver.stdin.write("".join(f"{moves}\n" for moves, _ in rows))
        solver.stdin.close()
        answers = [solver.stdout.readline().split() for _ in rows]
        taken = time.perf_counter() - start
        timer.cancel()
    if taken >= limit:
        return None
    if [answer[-1:] for answer in answers] != [[score] for _, score in rows]:
        raise SystemExit(f"{command} gave a wrong score")
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", help="FILE, FILE:N for its first N lines, or `empty`")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--program", default=str(ROOT / "build" / "check" / "plywise"))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--limit", type=float, default=600, help="seconds for each run")
    given = parser.parse_args()
    peers = dict(peer.split("=", 1) for peer in given.peer)
    # Three quarters of this memory make a table of at most 1 GB.
    ours = (
        f"{given.program} solve --game connect4 --no-book --no-moves --quiet --positions - "
        f"--memory 1400 --threads {given.threads}"
    )
    print(f"| Set | plywise | {' | '.join(peers)} |\n|---|---|{'---|' * len(peers)}")
    for name in given.sets:
        path, _, count = name.partition(":")
        rows = [["", "1"]]
        if name != "empty":
            lines = Path(path).read_text().splitlines()
            rows = [line.split() for line in lines[: int(count or len(lines))]]
        own = seconds(ours, [[moves or '{"moves": ""}', score] for moves, score in rows], 10**6)
        assert own
        cells = [f"{Path(path).stem}, {len(rows)}", f"{own:.4g}"]
        for command in peers.values():
            taken = seconds(command, rows, given.limit)
            shown = taken or given.limit
            cells.append(f"{'' if taken else 'over '}{shown:.4g} ({shown / own:.1f})")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
