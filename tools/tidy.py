"""Runs clang-tidy on each file of a build, but not again on one whose inputs are unchanged."""

import argparse
import functools
import hashlib
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def inputs_by_source(build: Path) -> dict[Path, list[Path]]:
    """Every file that each source reads, as the last build recorded it. The source is first."""
    inputs = {}
    for record in output_of("ninja", "-C", build, "-t", "deps").split("\n\n"):
        paths = [(build / line.strip()).resolve() for line in record.splitlines()[1:]]
        if paths:
            inputs[paths[0]] = paths
    return inputs


def fingerprint(source: Path, command: str, inputs: list[Path], version: str) -> str:
    settings = [path for folder in source.parents if (path := folder / ".clang-tidy").exists()]
    digest = hashlib.sha256((version + command.replace(str(ROOT), "")).encode())
    for path in settings + inputs:
        digest.update(digest_of(path))
    return digest.hexdigest()


def check(build: Path, source: Path, passed: Path) -> bool:
    # The commands are GCC's, with a few flags that clang does not know.
    unknown = ["-Wno-unknown-warning-option", "-Wno-unused-command-line-argument"]
    command = ["clang-tidy", "--quiet", f"-p={build}", *(f"--extra-arg={f}" for f in unknown)]
    run = subprocess.run([*command, str(source)], capture_output=True, text=True)
    if run.returncode == 0:
        passed.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished Ninja build")
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--only", default=".", help="the folder whose files to check")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    build = options.build.resolve()
    options.cache.mkdir(parents=True, exist_ok=True)

    version = output_of("clang-tidy", "--version")
    inputs = inputs_by_source(build)
    entries = json.loads((build / "compile_commands.json").read_text())
    due = {}
    for entry in entries:
        source = Path(entry["file"]).resolve()
        if not source.is_relative_to(ROOT / options.only) or source.is_relative_to(build):
            continue
        passed = options.cache / fingerprint(source, entry["command"], inputs[source], version)
        if not passed.exists():
            due[source] = passed
    print(f"clang-tidy: {len(due)} of {len(entries)} files have changed", flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(functools.partial(check, build), due, due.values()))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
