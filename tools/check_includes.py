"""Rejects any include that breaks the folder rule of docs/architecture.md."""

import re
import sys
from pathlib import Path

GAMES = ("kinarow", "gomoku", "xiangqi")
BELOW_API = {"textbook", "exact", "search", "formats", "certificate"} | {
    f"{kind}/{game}" for kind in ("games", "solvers", "engines") for game in GAMES
}

# Each folder may also include itself and core.
MAY_INCLUDE: dict[str, set[str]] = {
    "core": set(),
    "textbook": set(),
    "exact": set(),
    "search": set(),
    "nn": set(),
    "certificate": set(),
    "formats": {f"games/{game}" for game in GAMES},
    **{f"games/{game}": set() for game in GAMES},
    "solvers/kinarow": {"games/kinarow", "exact", "certificate"},
    "solvers/gomoku": {"games/gomoku", "engines/gomoku", "exact", "certificate"},
    **{f"engines/{game}": {f"games/{game}", "search", "nn"} for game in GAMES},
    "api": BELOW_API | {"nn"},
    "match": {"api"},
    "protocols": {"api"},
    "views": {"api", "match", "umbrella"},
    "umbrella": {"api", "match", "formats", "views"},
    "server": {"api", "match", "formats", "views", "umbrella"},
    "cli": {"api", "match", "protocols", "server", "views", "umbrella"},
    "python": {"api", "match", "views", "umbrella"},
}

# The folder that implements each public header.
PUBLIC_HEADERS = {
    "types.hpp": "core",
    "budget.hpp": "core",
    "trace.hpp": "formats",
    "policy.hpp": "formats",
    "record.hpp": "formats",
    "analysis.hpp": "api",
    "game.hpp": "api",
    "grade.hpp": "api",
    "learning.hpp": "api",
    "report.hpp": "views",
    "player.hpp": "api",
    "exact.hpp": "api",
    "proof.hpp": "api",
    "match.hpp": "match",
    "plywise.hpp": "umbrella",
}

INCLUDE = re.compile(r'^\s*#\s*include\s*(["<])([^">]+)[">]')


def folder_of(name: str) -> str | None:
    """The folder that a path such as `games/kinarow/rules/cells.hpp` or `plywise/game.hpp` belongs to."""
    if ".." in Path(name).parts:
        return None
    if name.startswith("plywise/"):
        return PUBLIC_HEADERS.get(name.removeprefix("plywise/"))
    return next((folder for folder in MAY_INCLUDE if name.startswith(folder + "/")), None)


def fault_of(source: str, bracket: str, included: str) -> str | None:
    own, target = folder_of(source), folder_of(included)
    if own is None:
        return "this file is in no known folder"
    if target is None:
        is_ours = bracket == '"' or ".." in included or included.startswith("plywise/")
        return f"{included} must be named from the top of a known folder" if is_ours else None
    if target not in {own, "core"} | MAY_INCLUDE[own]:
        return f"{own} may not include {target} ({included})"
    if source.startswith("plywise/") and not included.startswith("plywise/"):
        return f"a public header may not include the private {included}"
    return None


def faults(root: Path) -> list[str]:
    found = []
    for top, folder in ((root / "src", "."), (root / "include", "."), (root, "python")):
        for path in sorted((top / folder).rglob("*.[ch]pp")):
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                match = INCLUDE.match(line)
                fault = match and fault_of(path.relative_to(top).as_posix(), match[1], match[2])
                if fault:
                    found.append(f"{path.relative_to(root)}:{number}: {fault}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parents[1])) or 0)
