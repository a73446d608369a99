"""Measures many changes to the engine at once. Any other option goes to `plywise match`."""

import argparse
import json
from pathlib import Path
from typing import Any
from zlib import crc32

from ablation import Change, effect_of
from coordinator import carried_openings, replace_file, run_script, show_status
from workers import FOLDER, Job, JobError, add_worker_options, open_workers, positive

VERSION = 1


def change(text: str) -> Change:
    name, _, values = text.partition("=")
    old, _, new = values.partition(",")
    if not (name and old and new) or "," in new:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=OLD,NEW")
    return Change(name, old, new)


def read_options() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--change", type=change, nargs="+", action="extend", required=True, metavar="NAME=OLD,NEW")
    add("--out", type=Path, required=True, help="the folder for the games, and to resume from")
    add("--pairs", type=positive, default=2500, help="of games (default 2500)")
    add("--gain", type=positive, default=10, metavar="ELO", help="to test for (default 10)")
    add("--openings", type=Path)
    add("--seed", type=int, default=0)
    add_worker_options(parser)
    options, passed_on = parser.parse_known_args()
    if len({each.name for each in options.change}) < len(options.change):
        parser.error("--change names an option twice")
    return options, passed_on


def claim(folder: Path, settings: dict[str, Any]) -> None:
    """Refuses a folder that holds the games of another experiment."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "settings.json"
    if not any(folder.glob("*.jsonl")):
        replace_file(path, json.dumps(settings, indent=1).encode() + b"\n")
    try:
        is_same = json.loads(path.read_bytes()) == settings
    except (FileNotFoundError, ValueError):
        is_same = False
    if not is_same:
        raise JobError(f"{folder} holds games of other settings; use another folder")


def score_of_a(path: Path) -> float:
    try:
        lines = filter(bytes.strip, path.read_bytes().splitlines())
        first, second = (json.loads(line)["tags"] for line in lines)
        return sum(
            {tags["a_side"]: 0.5, "draw": 0.25}.get(tags["result"], 0) for tags in (first, second)
        )
    except (ValueError, KeyError, TypeError):
        raise JobError(f"{path} is not a pair of games; delete it to play them again") from None


def main() -> None:
    options, passed_on = read_options()
    changes: list[Change] = options.change
    openings, inputs = carried_openings(options.openings)
    command = ["match", "engine", "engine", "--seed", str(options.seed), *passed_on]
    claim(
        options.out,
        {
            "version": VERSION,
            "match": command,
            "openings": [crc32(content) for content in inputs.values()],
            "changes": {each.name: [each.old, each.new] for each in changes},
        },
    )

    def job(pair: int) -> Job:
        part = ["--first-game", str(2 * pair - 1), "--games", str(2 * pair)]
        for each in changes:
            for_a = each.is_for_a(options.seed, pair)
            part += ["--option-a", each.setting(for_a), "--option-b", each.setting(not for_a)]
        out = ["--out", f"{FOLDER}/pair.jsonl"]
        return Job([*command, *openings, *part, *out], inputs, "pair.jsonl")

    paths = {pair: options.out / f"{pair:06}.jsonl" for pair in range(1, options.pairs + 1)}
    with open_workers(options) as workers:
        missing = ((pair, job(pair)) for pair, path in paths.items() if not path.exists())
        for pair, games in workers.run(missing):
            replace_file(paths[pair], games)
            show_status(f"{pair} of {options.pairs} pairs")

    scores = {pair: score_of_a(path) for pair, path in paths.items()}
    for each in changes:
        own = [a if each.is_for_a(options.seed, pair) else 1 - a for pair, a in scores.items()]
        effect = effect_of(own, options.gain)
        verdict = {True: "passed", False: "failed", None: "undecided"}[effect.passed]
        figure = f"{effect.elo:+.1f} ± {effect.error:.1f} Elo"
        print(f"{each.name} from {each.old} to {each.new}: {figure}, {verdict}")


if __name__ == "__main__":
    run_script(main)
