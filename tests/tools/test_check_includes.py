import pytest
from check_includes import faults


@pytest.mark.parametrize(
    ("file", "include", "fault"),
    [
        ("src/games/new/solver/a.cpp", '"exact/memo.hpp"', None),
        ("src/exact/a.cpp", "<fmt/format.h>", None),
        (
            "src/exact/a.cpp",
            '"games/kinarow/rules/cells.hpp"',
            "exact may not include games/kinarow",
        ),
        ("src/exact/a.cpp", "<games/kinarow/cells.hpp>", "exact may not include games/kinarow"),
        ("src/core/a.hpp", '"api/records.hpp"', "core may not include api"),
        ("src/api/a.cpp", '"games/registry.hpp"', None),
        ("src/api/a.cpp", '"games/gomoku/state.hpp"', "api may not include games/gomoku"),
        ("src/games/new/a.cpp", '"games/gomoku/state.hpp"', "games/new may not include"),
        ("src/games/registry.cpp", '"games/gomoku/state.hpp"', "games may not include"),
        ("src/platform/a.cpp", "<unistd.h>", None),
        ("src/cli/a.cpp", "<sys/stat.h>", "only platform"),
        ("src/cli/commands/a.cpp", '"exact/memo.hpp"', "cli may not include exact"),
        ("src/exact/a.cpp", '"core/../core/call.hpp"', "must be named from the top"),
        ("src/elsewhere/a.cpp", "<vector>", "no known folder"),
        ("include/plywise/game.hpp", '"core/text.hpp"', "public header may not include"),
    ],
)
def test_the_folder_rule(file, include, fault, tmp_path):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f"#include {include}\n")
    assert [fault in found for found in faults(tmp_path)] == ([True] if fault else [])
