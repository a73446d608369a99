"""Trains an engine's network in rounds of self-play, a fit and a gate match, for a given time."""

import argparse
import fcntl
import json
import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

from coordinator import ask, replace_file, run_script
from jobs import Match, self_play
from workers import FOLDER, Job, JobError, add_worker_options, open_workers, positive

TRAIN = Path(__file__).resolve().parent
VERSION = 1


@dataclass(frozen=True)
class Family:
    name: str
    trainer: str
    features: str
    #: For a fit that goes on from earlier weights.
    fit_options: str
    #: For a move of self-play, unless more or fewer are asked for.
    nodes: int
    #: For the ends of games that teach little.
    play_options: str


GOMOKU = Family(
    "gomoku",
    "fit_gomoku_network.py",
    "gomoku_network_features",
    "--epochs 3 --rate 0.5 --batch 2048 --ranking 0.06 --decay 0.02",
    650,
    "--max-plies 90",
)
XIANGQI = Family(
    "xiangqi",
    "fit_xiangqi.py",
    "xiangqi_features",
    "--table-epochs 0 --epochs 3 --decay 20 --hindsight 0.25 --rate 0.12 --batch 8192",
    600,
    "--resign 1000 --max-plies 150",
)
FAMILIES = {"gomoku": GOMOKU, "standard": GOMOKU, "renju": GOMOKU, "xiangqi": XIANGQI}


class TimeIsUpError(Exception):
    pass


def family_of(games: list[str]) -> Family:
    families = {FAMILIES.get(game.partition(":")[0]) for game in games}
    if len(families) > 1 or (family := families.pop()) is None:
        raise JobError("--game must be xiangqi, or any of gomoku, standard and renju")
    return family


def read_json(path: Path) -> dict[str, Any]:
    try:
        found: dict[str, Any] = json.loads(path.read_bytes())
        version = found["version"]
    except (ValueError, KeyError, TypeError):
        raise JobError(f"{path} is damaged, or is not a file of the training loop") from None
    if version != VERSION:
        raise JobError(f"{path} has version {version}, and this script reads version {VERSION}")
    return found


def write_json(path: Path, content: dict[str, Any]) -> None:
    replace_file(path, json.dumps({"version": VERSION, **content}, indent=1).encode() + b"\n")


class Round:
    """Its folder is the record of what is done. Each file in it is written whole or not at all."""

    def __init__(self, options: argparse.Namespace, number: int, champion: bytes) -> None:
        self.options, self.number, self.champion = options, number, champion
        self.folder: Path = options.out / f"round-{number:03}"
        self.candidate = self.folder / "candidate.weights"
        self.seed = 1000 * options.seed + number

    def changed(self, **changes: object) -> argparse.Namespace:
        return argparse.Namespace(**{**vars(self.options), **changes})

    def play(self) -> None:
        family = family_of(self.options.game)
        nodes = self.options.nodes or family.nodes
        # Finishing the depth that passes the soft limit takes about two thirds as many again.
        settings = ["--option", f"soft_nodes={-(-nodes * 3 // 5)}", "--nodes", str(6 * nodes)]
        settings += ["--option", "weights=champion.weights", "--seed", str(self.seed)]
        settings += family.play_options.split()
        for game in self.options.game:
            games = -(-self.options.games // len(self.options.game))
            out = self.folder / game.replace(":", "-")
            shards = self.changed(out=out, games=games, shard_games=min(games, 100))
            self_play(shards, ["--game", game, *settings], {"champion.weights": self.champion})

    def fit(self) -> None:
        family = family_of(self.options.game)
        rounds = sorted(each for each in self.options.out.glob("round-*") if each <= self.folder)
        own = [
            shard
            for each in rounds[-self.options.window :]
            for shard in sorted(each.glob("*/*.shard"))
        ]
        shards = {
            f"{number}.shard": path.read_bytes()
            for number, path in enumerate([*self.options.shards, *own])
        }
        # The trainer travels too, so a worker needs only PyTorch and the feature program.
        sources = {path.name: path.read_bytes() for path in TRAIN.glob("*.py")}
        features = self.options.features or TRAIN.parent / "build/check/train" / family.features
        command = [family.trainer, *shards, "--features", str(Path(features).absolute())]
        command += ["--start", "champion.weights", "--out", f"{FOLDER}/candidate.weights"]
        command += [
            "--seed",
            str(self.seed),
            *family.fit_options.split(),
            *self.options.fit.split(),
        ]
        inputs = {**sources, **shards, "champion.weights": self.champion}
        job = Job(
            command, inputs, "candidate.weights", program=self.options.python, runs_in_folder=True
        )
        with open_workers(self.options) as workers:
            for _, weights in workers.run([(None, job)]):
                replace_file(self.candidate, weights)

    def gate(self) -> dict[str, Any]:
        settings = ["engine", "engine", "--game", self.options.game[0], "--seed", str(self.seed)]
        for side, name in (("a", "candidate"), ("b", "champion")):
            for option in (
                f"weights={name}.weights",
                f"nodes={self.options.gate_nodes}",
                "tablebases=none",
            ):
                settings += [f"--option-{side}", option]
        files = {
            "candidate.weights": self.candidate.read_bytes(),
            "champion.weights": self.champion,
        }
        games = self.changed(
            out=self.folder / "gate.jsonl", games=self.options.gate_games, job_games=20, json=True
        )
        result = json.loads(Match(games, settings, files).run())
        figures = {name: result[name] for name in ("wins", "draws", "losses", "elo", "elo_error")}
        return {"promoted": result["sprt"]["llr"] >= result["sprt"]["upper"], **figures}

    def run(self) -> dict[str, Any]:
        """The verdict on its candidate."""
        verdict = self.folder / "verdict.json"
        if not verdict.exists():
            if not self.candidate.exists():
                self.play()
                self.fit()
            write_json(verdict, self.gate())
        return read_json(verdict)


def start_of(options: argparse.Namespace) -> bytes:
    """The weights that the first round starts from, which a resumed loop keeps."""
    kept = options.out / "start.weights"
    if not kept.exists():
        given = (
            options.start or TRAIN.parent / "weights" / f"{family_of(options.game).name}.weights"
        )
        for game in options.game:
            ask(
                options.program,
                "best",
                "--game",
                game,
                "--nodes",
                1,
                "--option",
                f"weights={given}",
            )
        replace_file(kept, given.read_bytes())
    elif options.start and options.start.read_bytes() != kept.read_bytes():
        raise JobError(f"{options.out} started from other weights than --start; use another folder")
    return bytes(kept.read_bytes())


def train(options: argparse.Namespace) -> None:
    champion = start_of(options)
    replace_file(options.out / "best.weights", champion)
    for number in range(1, options.rounds + 1):
        this = Round(options, number, champion)
        verdict = this.run()
        if verdict["promoted"]:
            champion = this.candidate.read_bytes()
            replace_file(options.out / "best.weights", champion)
        score = "{wins} wins, {draws} draws, {losses} losses".format(**verdict)
        print(
            f"Round {number}: {score}; {'promoted' if verdict['promoted'] else 'not promoted'}",
            flush=True,
        )


def stop(_signal: int, _frame: FrameType | None) -> None:
    raise TimeIsUpError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--game", nargs="+", required=True, help="games that share a network; the first is gated")
    add("--out", type=Path, required=True, help="the folder for the rounds and best.weights")
    add("--minutes", type=float, required=True, help="when to stop, even within a round")
    add("--rounds", type=positive, default=999, help="the last round to run")
    add("--start", type=Path, help="the weights to beat first (default: those that ship)")
    add("--games", type=positive, default=20_000, help="of self-play in a round (default 20000)")
    add("--nodes", type=positive, help="for a mean move of self-play (600 in Xiangqi, else 650)")
    add(
        "--window",
        type=positive,
        default=5,
        help="the last rounds that a fit learns from (default 5)",
    )
    add("--shards", type=Path, nargs="+", default=[], help="more that every fit learns from")
    add("--fit", default="", metavar='"OPTIONS"', help="more options for the trainer")
    add("--gate-nodes", type=positive, default=5000, help="for a move of the gate (default 5000)")
    add("--gate-games", type=positive, default=2000, help="at most (default 2000)")
    add("--sprt", default="0,20", metavar="ELO0,ELO1", help="the gate's test (default 0,20)")
    add("--openings", type=Path, help="for the gate")
    add("--seed", type=int, default=0)
    add("--python", default=sys.executable, help="one with PyTorch, on every worker")
    add("--features", type=Path, help="the trainer's feature program, on every worker")
    add_worker_options(parser)
    options = parser.parse_args()
    if not 0 < options.minutes < 1e7:
        parser.error("--minutes must be above 0, and below ten million")
    family_of(options.game)
    options.out.mkdir(parents=True, exist_ok=True)
    with (options.out / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise JobError(f"another loop is using {options.out}") from None
        signal.signal(signal.SIGALRM, stop)
        signal.setitimer(signal.ITIMER_REAL, 60 * options.minutes)
        try:
            train(options)
        except TimeIsUpError:
            print("The time is up. The same command goes on from here.")
        signal.setitimer(signal.ITIMER_REAL, 0)
    print(f"The best weights are in {options.out / 'best.weights'}.")


if __name__ == "__main__":
    run_script(main)
