"""Takes a position from each won game of a match file, as a table for `--mates` or `--wins`.

From a new match between two peers, these are positions that our search was never tuned on.
"""

import argparse
import csv
import itertools
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

# Odd, so that the winner is to move.
PLIES_BEFORE_THE_END = range(5, 26, 2)


def shown(program: Path, game: dict[str, Any], plies: int) -> dict[str, Any]:
    start = ["--position", game["position"]] if "position" in game else []
    moves = ["--moves", " ".join(game["moves"][:plies])]
    command = [str(program), "show", "--game", game["game"], *start, *moves, "--json"]
    answer: dict[str, Any] = json.loads(subprocess.check_output(command))
    return answer


def is_won_on_the_board(program: Path, game: dict[str, Any]) -> bool:
    """Not by a forfeit or a resignation, and with the winner's own last move."""
    end = shown(program, game, len(game["moves"]))
    return not end["legal"] and game["tags"]["result"] not in ("draw", end["to_move"])


def row_of(program: Path, game: dict[str, Any], plies: int) -> dict[str, str]:
    if game["game"] == "xiangqi":
        return {"fen": shown(program, game, plies)["position"]}
    rule, _, size = game["game"].replace("gomoku", "freestyle").partition(":")
    return {"rule": rule, "size": size or "15", "moves": " ".join(game["moves"][:plies])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", type=Path, help="what `plywise match --out` wrote, as JSON lines")
    parser.add_argument("--program", type=Path, default=Path("build/release/plywise"))
    options = parser.parse_args()
    games = map(json.loads, options.match.read_text(encoding="utf-8-sig").splitlines())
    won = [game for game in games if is_won_on_the_board(options.program, game)]
    rows = [
        row_of(options.program, game, len(game["moves"]) - before)
        for game, before in zip(won, itertools.cycle(PLIES_BEFORE_THE_END))
        if len(game["moves"]) > before
    ]
    if not rows:
        raise SystemExit(f"{options.match} has no game that was played out to a win")
    table = csv.DictWriter(sys.stdout, list(rows[0]), delimiter="\t", lineterminator="\n")
    table.writeheader()
    table.writerows(rows)


if __name__ == "__main__":
    main()
