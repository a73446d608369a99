"""What a release has written still opens. Match files are in test_match_evidence.py."""

import gzip
import json
import shutil

import pytest
from program import ROOT, ask, text
from scripts import script_output


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "tests" / "stored" / "1", tmp_path / "1")


def test_a_certificate_and_a_checkpoint(stored):
    assert ask("verify", stored / "433.proof")["result"] == "win"
    resumed = text("prove", "--game", "mnk:4,3,3", "--checkpoint", stored / "433.save")
    assert "before the checkpoint" in resumed


def test_a_record_and_a_shard(stored):
    again = text("convert", stored / "record.json", "-", "--format", "json")
    assert again == (stored / "record.json").read_text()
    options = ["--game", "gomoku:9", "--games", 2, "--nodes", 100, "--out", stored]
    assert ask("selfplay", *options)["positions"] == 151


def test_a_table_is_written_as_it_was(stored):
    assert text("table", "--moves", "0 4 8 2 6", "--out", "-") == (stored / "table.csv").read_text()


def test_weights_without_priors(stored):
    mate = ["--game", "xiangqi", "--position", "4k4/9/9/9/9/9/9/9/R7R/3K5 w", "--depth", 6]
    assert ask("best", *mate, "--option", f"weights={stored / 'xiangqi.weights'}")["mate"] > 0


@pytest.mark.parametrize(
    ("name", "scores"), [("1/xiangqi.weights", [20, -499]), ("2/xiangqi.weights.gz", [284, -391])]
)
def test_weights_score_as_they_did(tmp_path, name, scores):
    content = (ROOT / "tests" / "stored" / name).read_bytes()
    path = tmp_path / "kept.weights"
    path.write_bytes(gzip.decompress(content) if name.endswith(".gz") else content)
    search = ["--game", "xiangqi", "--depth", 2, "--no-pruning", "--option", f"weights={path}"]
    games = [
        "h2e2 h9g7",
        "c3c4 b7c7 h2e2 c9e7 b0a2 b9d8 a0b0 a9b9 h0g2 h9g7 i0h0 i9h9 h0h6 c6c5 c4c5 e7c5 b2b6",
    ]
    assert [ask("best", *search, "--moves", moves)["score"] for moves in games] == scores


@pytest.mark.parametrize(
    ("version", "scores"), [("1", [-118, -90, 503, 485]), ("2", [-83, -88, 627, 522])]
)
def test_gomokus_weights_score_and_rank_as_they_did(tmp_path, version, scores):
    content = (ROOT / "tests" / "stored" / version / "gomoku.weights.gz").read_bytes()
    path = tmp_path / "kept.weights"
    path.write_bytes(gzip.decompress(content))
    found = [
        ask("best", "--game", game, "--moves", moves, *limit, "--option", f"weights={path}")
        for game, moves in (("gomoku", "h8h9j10"), ("renju", "h7j4k6l6j6i6i8g6"))
        for limit in (["--depth", 2, "--no-pruning"], ["--nodes", 1])
    ]
    assert [each["score"] for each in found] == scores
    assert [each["move"] for each in found] == ["i9", "i9", "j7", "j7"]


def test_a_tuning(stored):
    options = ["--game", "gomoku:9", "--pairs", 2, "--batch", 2, "--nodes", 100]
    options += ["--only", "gomoku.aspiration", "--out", stored / "tuning.json"]
    assert script_output("tune.py", *options) == "gomoku.aspiration=24\n"


def test_a_tuning_of_every_parameter_goes_on_with_those_that_there_were(stored):
    path = stored / "whole-tuning.json"
    before = json.loads(path.read_text())
    options = ["--game", "gomoku:9", "--pairs", 4, "--batch", 2, "--nodes", 100, "--out", path]
    printed = script_output("tune.py", *options)
    after = json.loads(path.read_text())
    assert (before["played"], after["played"]) == (2, 4)
    assert after["settings"] == before["settings"]
    assert [line.split("=")[0] for line in printed.split()] == list(before["values"])


@pytest.mark.parametrize(("version", "moves"), [("1", "h8 a1 i9 a15 g9 o1"), ("2", "h8 a1 i9 a15")])
def test_a_gomoku_certificate_and_checkpoint(tmp_path, version, moves):
    stored = shutil.copytree(ROOT / "tests" / "stored" / version, tmp_path / version)
    question = ["--game", "gomoku", "--moves", moves]
    assert ask("verify", stored / "gomoku.proof", *question)["result"] == "win"
    players = [f"proof:{stored / 'gomoku.proof'}", "engine:3", "--missing", "error"]
    assert ask("match", *players, *question, "--games", 1)["wins"] == 1
    question[-1] = "h8 a1 i9 a15 g9 o1"
    resumed = ask("prove", *question, "--checkpoint", stored / "gomoku.save", "--threads", 1)
    assert (resumed["result"], resumed["checked"]) == ("win", True)
    assert resumed["resumed_nodes"] > 0
