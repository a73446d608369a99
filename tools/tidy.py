"""Runs clang-tidy on each unit of a build, but not again on one whose inputs are unchanged."""

import argparse
import bisect
import functools
import hashlib
import json
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
#: These take most of the time, and run only with --slow.
COSTLY_CHECKS = ("clang-analyzer-*", "bugprone-reserved-identifier")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@dataclass(frozen=True)
class Unit:
    """What the compiler is run on: one source, or several that a unity build has joined."""

    file: Path
    sources: list[Path]
    flags: list[str]

    @classmethod
    def of(cls, entry: dict[str, str]) -> "Unit":
        file = Path(entry["file"]).resolve()
        sources = [file]
        if file.parent.name == "Unity":
            sources = [Path(name) for name in re.findall(r'#include "(.*)"', file.read_text())]
        words = shlex.split(entry["command"])
        return cls(file, sources, words[1 : words.index("-o")])

    def fingerprint(self, inputs: list[Path], settings: str) -> str:
        digest = hashlib.sha256((settings + str(self.flags)).replace(str(ROOT), "").encode())
        files = [path for up in self.sources[0].parents if (path := up / ".clang-tidy").exists()]
        # A unity file holds only paths, which differ from one clone to another.
        for path in files + [path for path in inputs if path.parent.name != "Unity"]:
            digest.update(digest_of(path))
        return digest.hexdigest()


def inputs_by_file(build: Path) -> dict[Path, list[Path]]:
    """Every file that each unit reads, as the last build recorded it. Its own is first."""
    inputs = {}
    for record in output_of("ninja", "-C", build, "-t", "deps").split("\n\n"):
        paths = [(build / line.strip()).resolve() for line in record.splitlines()[1:]]
        if paths:
            inputs[paths[0]] = paths
    return inputs


def joined(sources: list[Path]) -> tuple[str, list[int]]:
    """One text, and the lines before each source in it.

    Some checks look only at the main file, so including the sources would hide them. The macro
    between two makes the check for repeated includes start afresh.
    """
    text, starts = "", []
    for source in sources:
        starts.append(text.count("\n"))
        text += f"{source.read_text()}#define PLYWISE_END_{len(starts)}\n"
    return text, starts


def check(unit: Unit, passed: Path, build: Path, skipped: str) -> bool:
    # It stands in a copy of the sources' folders, so that it gets the same settings.
    folder = unit.sources[0].parent.relative_to(ROOT)
    copy = build / "tidy" / passed.name[:16]
    (copy / folder).mkdir(parents=True, exist_ok=True)
    for up in (folder, *folder.parents):
        if (ROOT / up / ".clang-tidy").exists():
            shutil.copy(ROOT / up / ".clang-tidy", copy / up)
    whole = copy / folder / "whole.cpp"
    text, starts = joined(unit.sources)
    whole.write_text(text)
    command = [
        "clang-tidy",
        "--quiet",
        f"--checks={skipped}",
        str(whole),
        "--",
        f"-iquote{ROOT / folder}",
    ]
    # The flags are GCC's, and clang does not know them all. The compilers give the warnings.
    flags = [flag for flag in unit.flags if not flag.startswith(("-W", "-fno-semantic"))]
    run = subprocess.run([*command, *flags], capture_output=True, text=True, cwd=build)
    shutil.rmtree(copy)

    def in_source(found: re.Match[str]) -> str:
        index = bisect.bisect_left(starts, int(found[1])) - 1
        return f"{unit.sources[index]}:{int(found[1]) - starts[index]}"

    if run.returncode == 0:
        passed.touch()
    else:
        print(re.sub(rf"{re.escape(str(whole))}:(\d+)", in_source, run.stdout or run.stderr))
        sys.stdout.flush()
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished Ninja build")
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--only", default=".", help="the folder whose files to check")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--slow", action="store_true", help="run the costly checks too")
    options = parser.parse_args()
    build = options.build.resolve()
    options.cache.mkdir(parents=True, exist_ok=True)

    skipped = "" if options.slow else ",".join(f"-{name}" for name in COSTLY_CHECKS)
    settings = output_of("clang-tidy", "--version") + skipped
    inputs = inputs_by_file(build)
    units = [
        unit
        for unit in map(Unit.of, json.loads((build / "compile_commands.json").read_text()))
        if unit.sources[0].is_relative_to(ROOT / options.only)
        and not unit.sources[0].is_relative_to(build)
    ]
    marks = [options.cache / unit.fingerprint(inputs[unit.file], settings) for unit in units]
    due = [(unit, mark) for unit, mark in zip(units, marks, strict=True) if not mark.exists()]
    due.sort(key=lambda pair: -len(pair[0].sources))  # so that no long one is left till last
    files = sum(len(unit.sources) for unit in units)
    print(f"clang-tidy: {files} files in {len(units)} units, {len(due)} to check", flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda pair: check(pair[0], pair[1], build, skipped), due))
    return 0 if units and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
