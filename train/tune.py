"""Tunes the search's parameters by games. Any other option goes to `plywise match`."""

import argparse
import json
import sys
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any
from zlib import crc32

from coordinator import ask, carried_openings, replace_file, run_script, show_status
from spsa import Parameter, Spsa, Trial
from workers import Job, JobError, add_worker_options, open_workers, positive

STATE_VERSION = 1
STATE_KEYS = {"version", "settings", "played", "values"}


def read_options() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--game", required=True)
    parser.add_argument("--out", type=Path, required=True, help="the JSON file to resume from")
    parser.add_argument("--pairs", type=positive, default=1000, help="of games (default 1000)")
    parser.add_argument("--batch", type=positive, default=8, help="pairs at once (default 8)")
    parser.add_argument("--rate", type=float, default=0.02, help="of learning (default 0.02)")
    parser.add_argument("--only", metavar="NAME,NAME", help="the parameters to tune (default all)")
    parser.add_argument("--nodes", type=positive, help="for each move, in place of a clock")
    parser.add_argument("--openings", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    add_worker_options(parser)
    options, passed_on = parser.parse_known_args()
    if not options.nodes and not any(each.startswith(("--time", "--clock")) for each in passed_on):
        parser.error("give --time MS, --clock S+S or --nodes N")
    if not 0 < options.rate <= 1:
        parser.error("--rate must be above 0 and at most 1")
    return options, passed_on


def read_parameters(options: argparse.Namespace) -> tuple[list[Parameter], set[str]]:
    """Those to tune, and the names of those that the search no longer has."""
    listed = json.loads(ask(options.program, "parameters", "--game", options.game, "--json"))
    in_use = [each["name"] for each in listed["parameters"]]
    known = {
        each["name"]: Parameter(*(each[field.name] for field in fields(Parameter)))
        for each in listed["parameters"] + listed.get("retired", [])
    }
    names = list(dict.fromkeys(options.only.split(",") if options.only else in_use))
    if unknown := [name for name in names if name not in known]:
        raise JobError(f"there is no parameter {unknown[0]!r}; there are {', '.join(in_use)}")
    if not names:
        raise JobError(f"{options.game} has no parameters to tune")
    return [known[name] for name in names], known.keys() - in_use


def stored(path: Path) -> dict[str, Any] | None:
    if not path.exists():
        return None
    try:
        state = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        state = {}
    if state.keys() != STATE_KEYS or state["version"] != STATE_VERSION:
        raise JobError(f"{path} is not a tuning of version {STATE_VERSION}; use another file")
    return state


def begun_with(
    state: dict[str, Any], asked: list[Parameter], retired: set[str], is_all: bool
) -> list[Parameter]:
    """A tuning keeps its parameters, though a later release has others, or other usual values."""
    try:
        earlier = [Parameter(**each) for each in state["settings"].get("parameters", [])]
    except TypeError:
        return asked  # which the file then differs from
    then, now = ({each.name for each in listed} for listed in (earlier, asked))
    return earlier if then == now or (is_all and then and then <= now | retired) else asked


def main() -> None:
    options, passed_on = read_options()
    parameters, retired = read_parameters(options)
    if state := stored(options.out):
        parameters = begun_with(state, parameters, retired, is_all=not options.only)
    names = [parameter.name for parameter in parameters]
    if idle := [name for name in names if name in retired]:
        print(f"These no longer have any effect: {', '.join(idle)}", file=sys.stderr)
    spsa = Spsa(parameters, options.pairs, options.rate, options.seed)
    openings, inputs = carried_openings(options.openings)
    command = ["match", "engine", "engine", "--game", options.game, "--seed", str(options.seed)]
    command += passed_on
    limit = [f"nodes={options.nodes}"] if options.nodes else []

    def job(trial: Trial) -> Job:
        # The games of a pair have one opening, with the colours swapped.
        part = ["--first-game", str(2 * trial.number - 1), "--games", str(2 * trial.number)]
        for option, values in (("--option-a", trial.plus), ("--option-b", trial.minus)):
            settings = [f"{name}={value}" for name, value in zip(names, values, strict=True)]
            part += [word for each in settings + limit for word in (option, each)]
        return Job([*command, *openings, *part, "--json"], inputs)

    settings = {
        **{name: getattr(options, name) for name in ("pairs", "batch", "rate", "nodes")},
        "match": command,
        "openings": [crc32(content) for content in inputs.values()],
        "parameters": [asdict(parameter) for parameter in parameters],
    }
    start = {parameter.name: float(parameter.value) for parameter in parameters}
    state = state or {"version": STATE_VERSION, "settings": settings, "played": 0, "values": start}
    for name, setting in settings.items():
        if state["settings"].get(name) != setting:
            raise JobError(
                f"{options.out} is a tuning that differs in its {name}; use another file"
            )
    values = [state["values"][name] for name in names]
    with open_workers(options) as workers:
        for played in range(state["played"], options.pairs, options.batch):
            last = min(played + options.batch, options.pairs)
            trials = [spsa.trial(number, values) for number in range(played + 1, last + 1)]
            results = dict(workers.run((trial.number, job(trial)) for trial in trials))
            # In the order of their numbers, so that the outcome does not depend on the workers.
            for trial in trials:
                score = json.loads(results[trial.number])
                values = spsa.updated(values, trial, score["wins"] - score["losses"])
            state.update(played=last, values=dict(zip(names, values, strict=True)))
            replace_file(options.out, json.dumps(state, indent=1).encode() + b"\n")
            show_status(f"{last} of {options.pairs} pairs")
    for name, value in zip(names, values, strict=True):
        print(f"{name}={round(value)}")


if __name__ == "__main__":
    run_script(main)
