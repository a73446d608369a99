import csv
import json
import resource
import signal
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest
from policies import ALL_BOARDS, numbers
from program import ask, refusal


def csv_rows(path, *options):
    count = ask("table", "--out", path, *options)["rows"]
    with path.open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == count
    return rows


def test_the_three_formats_hold_the_same_table(tmp_path):
    options = ("--rewards", "20,10,-20", "--move-values")
    rows = csv_rows(tmp_path / "t.csv", *options)
    ask("table", "--out", tmp_path / "t.jsonl", *options)
    ask("table", "--out", tmp_path / "t.npz", *options)
    records = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()]
    arrays = dict(np.load(tmp_path / "t.npz"))

    assert sorted(row["position"] for row in rows) == sorted(ALL_BOARDS)
    assert records[0]["value"] == "1915/96"
    known = next(record for record in records if record["position"] == "xo.ooxx.x")
    assert (known["result"], known["plies"], known["best"]) == ("win", 1, ["7"])
    for index, (row, record) in enumerate(zip(rows, records, strict=True)):
        value = Fraction(int(row["value_numerator"]), int(row["value_denominator"]))
        assert value == Fraction(record["value"])
        assert float(value) == float(row["value"]) == arrays["value"][index]
        assert tuple(arrays["boards"][index]) == numbers(row["position"])
        assert row["best"].split() == record["best"]
        assert record["best"] == [str(cell) for cell in np.flatnonzero(arrays["optimal"][index])]
        assert row["result"] == record["result"] == ("draw", "win", "loss")[arrays["result"][index]]
        for cell, worth in record["move_values"].items():
            assert float(Fraction(worth)) == arrays["move_values"][index, int(cell)]


def test_no_cell_is_a_formula_or_a_date(tmp_path):
    for row in csv_rows(tmp_path / "t.csv", "--canonical", "--move-values"):
        for cell in row.values():
            assert "/" not in cell
            assert not cell.startswith(("=", "+", "@", "-")) or float(cell) < 0


def test_a_split_keeps_each_class_together(tmp_path):
    splits = defaultdict(set)
    for row in csv_rows(tmp_path / "t.csv", "--split", "0.25"):
        splits[row["class"]].add(row["split"])
    assert len(splits) == len(csv_rows(tmp_path / "c.csv", "--canonical")) == 765
    assert all(len(split) == 1 for split in splits.values())
    assert 150 < sum(split == {"test"} for split in splits.values()) < 230


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.npz"])
def test_a_table_plays_as_perfect_does(tmp_path, name):
    ask("table", "--out", tmp_path / name)
    assert ask("grade", "--player", f"file:{tmp_path / name}")["first"]["win"] == "75257/77760"
    ask("table", "--out", tmp_path / name, "--canonical")
    grade = ask("grade", "--player", f"file:{tmp_path / name}", "--symmetric")
    assert grade["second"]["win"] == "2645/3402"


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.npz"])
def test_a_failed_write_leaves_the_old_file(tmp_path, name):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    (tmp_path / name).write_text("old")
    assert "cannot write" in refusal("table", "--out", tmp_path / name, preexec_fn=limit_file_size)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]
