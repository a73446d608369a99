import json
import random

import pytest
from ablation import Change, effect_of
from scripts import run_script, script_output


def test_each_change_is_measured_apart_from_the_others():
    worths = {"gain": 40, "nothing": 0, "loss": -60}
    changes = {Change(name, "0", "1"): elo for name, elo in worths.items()}
    luck, scores = random.Random(1), {}
    for pair in range(1, 6001):
        lead = sum(elo if each.is_for_a(7, pair) else -elo for each, elo in changes.items())
        scores[pair] = sum(luck.random() < 1 / (1 + 10 ** (-lead / 400)) for _ in range(2)) / 2
    for each, elo in changes.items():
        effect = effect_of([a if each.is_for_a(7, n) else 1 - a for n, a in scores.items()], 20)
        assert effect.elo == pytest.approx(elo, abs=9)
        assert effect.error == pytest.approx(6.3, abs=0.3)
        assert effect.passed == (elo > 0)


def test_a_few_pairs_decide_nothing():
    effect = effect_of([1.0] * 10, 10)
    assert effect.passed is None
    assert effect.error > 0


def test_games_find_the_change_that_matters_and_are_not_played_twice(tmp_path):
    options = ["ablate.py", "--game", "gomoku:12", "--out", tmp_path, "--change", "nodes=5,1000"]
    script_output(*options, "--pairs", 2)
    first = tmp_path / "000001.jsonl"
    first.write_bytes(first.read_bytes() + b"\n")  # as an editor may leave it
    written = first.stat().st_mtime_ns
    printed = script_output(*options, "--pairs", 8, "--workers", 2)
    assert printed.startswith("nodes from 5 to 1000: +")
    assert float(printed.split()[5]) > 150
    assert first.stat().st_mtime_ns == written
    assert json.loads((tmp_path / "settings.json").read_text())["version"] == 1

    assert "other settings" in run_script(*options, "hash=1,2").stderr
    first.write_bytes(first.read_bytes()[:-20])
    assert "000001.jsonl is not a pair" in run_script(*options, "--pairs", 8).stderr


@pytest.mark.parametrize(
    ("changes", "cause"),
    [(["nodes=5"], "NAME=OLD,NEW"), (["a=1,2", "a=2,3"], "twice"), (["colour=1,2"], "colour")],
)
def test_bad_input_is_named(tmp_path, changes, cause):
    done = run_script("ablate.py", "--game", "gomoku", "--out", tmp_path, "--change", *changes)
    assert done.returncode == 2
    assert cause in done.stderr
