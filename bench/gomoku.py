"""Measures the Gomoku engine beside another Gomocup engine. Run it on an idle machine."""

import argparse
import csv
import json
import math
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

RULES = {"freestyle": 0, "standard": 1, "renju": 4}


@dataclass
class Engine:
    name: str
    command: list[str]
    settings: str
    # What its messages say of its nodes.
    nodes: str


@dataclass
class Position:
    rule: str
    size: int
    moves: list[str]


@contextmanager
def thinking(
    engine: Engine, position: Position, limit_ms: int
) -> Iterator[Iterator[tuple[float, str]]]:
    """Each line that the engine writes up to its move, with the seconds since it was asked."""
    pipe = subprocess.PIPE
    with subprocess.Popen(engine.command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:
        assert process.stdin is not None and process.stdout is not None
        output = process.stdout
        for command in (f"{engine.settings}START {position.size}", "RESTART"):
            process.stdin.write(f"INFO rule {RULES[position.rule]}\n{command}\n")
            next(line for line in output if line.startswith("OK"))
        stones = ""
        for ply, move in enumerate(position.moves):
            owner = 1 + (len(position.moves) - ply) % 2
            stones += f"{ord(move[0]) - ord('a')},{position.size - int(move[1:])},{owner}\n"
        start = time.perf_counter()
        process.stdin.write(
            f"INFO timeout_match 0\nINFO timeout_turn {limit_ms}\nBOARD\n{stones}DONE\n"
        )

        def lines() -> Iterator[tuple[float, str]]:
            for line in output:
                yield time.perf_counter() - start, line
                if line[0].isdigit():
                    return

        try:
            yield lines()
        finally:
            process.kill()


def middle_games(program: Path, openings: Path, count: int) -> list[Position]:
    """Sixteen plies into the engine's own games, in those that go on long after."""
    players = ["engine", "engine", "--option-a", "nodes=20000", "--option-b", "nodes=20000"]
    options = ["--game", "gomoku", "--openings", str(openings), "--no-swap", "--seed", "1"]
    command = [
        str(program),
        "match",
        *players,
        *options,
        "--games",
        str(4 * count),
        "--list",
        "--json",
    ]
    games = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["records"]
    long_games = [game["opening"] + game["moves"] for game in games if len(game["moves"]) > 40]
    return [Position("freestyle", 15, moves[:16]) for moves in long_games[:count]]


def speed(engines: list[Engine], positions: list[Position]) -> None:
    """A position counts only if all the engines think about it, as they do not if it is forced."""
    rates: list[list[float]] = []
    for position in positions:
        found = []
        for engine in engines:
            with thinking(engine, position, 1000) as lines:
                counts = [
                    (at, count) for at, line in lines if (count := re.search(engine.nodes, line))
                ]
            if counts and counts[-1][0] > 0.2:
                at, count = counts[-1]
                found.append(int(count[1]) * {"": 1, "K": 1e3, "M": 1e6}[count[2]] / at)
        if len(found) == len(engines):
            rates.append(found)
    means = [statistics.mean(column) for column in zip(*rates, strict=True)]
    print(f"| {len(rates)} middle games | Nodes a second | Ratio |\n|---|---|---|")
    for engine, mean in zip(engines, means, strict=True):
        print(f"| {engine.name} | {mean:,.0f} | {mean / means[-1]:.2f} |")


def our_time(program: str, position: Position) -> float:
    """The whole process, as the protocol would play a forced move without looking further."""
    game = ["--game", f"{position.rule}:{position.size}", "--moves", " ".join(position.moves)]
    start = time.perf_counter()
    done = subprocess.run(
        [program, "best", *game, "--time", "980", "--json"], capture_output=True, check=True
    )
    return time.perf_counter() - start if (json.loads(done.stdout)["mate"] or 0) > 0 else math.inf


def wins(engines: list[Engine], path: Path) -> None:
    with path.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    times: list[list[float]] = []
    for row in rows:
        position = Position(row["rule"], int(row["size"]), row["moves"].split())
        with thinking(engines[1], position, 1100) as lines:
            theirs = next((at for at, line in lines if "Eval +M" in line), math.inf)
        times.append([our_time(engines[0].command[0], position), theirs])
    print(f"\n| {len(rows)} wins | Within a second | Median ms | Found first |\n|---|---|---|---|")
    for index, engine in enumerate(engines):
        own = [each[index] for each in times]
        first = sum(each[index] == min(each) <= 1 for each in times)
        found, median = sum(at <= 1 for at in own), 1000 * statistics.median(own)
        print(f"| {engine.name} | {found} | {median:.0f} | {first} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rapfi", type=Path, help="Rapfi's program, set up with its classical weights"
    )
    parser.add_argument("--openings", type=Path, help="moves, a game a line")
    parser.add_argument("--wins", type=Path, help="a table with rule, size and moves")
    parser.add_argument("--program", type=Path, default=Path("build/release/plywise"))
    options = parser.parse_args()
    ours = Engine(
        "plywise", [str(options.program), "engine"], "INFO show_detail 1\n", r"nodes (\d+)()"
    )
    tables = replace(
        ours, name="plywise, tables alone", command=[*ours.command, "--option", "network=off"]
    )
    theirs = Engine("Rapfi", [str(options.rapfi)], "", r"Node (\d+)([KM]?)")
    if options.openings:
        speed([ours, tables, theirs], middle_games(options.program, options.openings, 20))
    if options.wins:
        wins([ours, theirs], options.wins)


if __name__ == "__main__":
    main()
