"""Rounds of self-play, fitting and gating, from the weights that ship."""

import json
import subprocess

from program import BUILD, ROOT, TORCH_PYTHON, ask, refusal
from scripts import run_script, script_command, script_output, wait_until

SHIPPED = ROOT / "weights" / "xiangqi.weights"


def loop(out, *more):
    command = ["loop.py", "--game", "xiangqi", "--out", out, "--minutes", 4, "--rounds", 1]
    command += ["--games", 10, "--nodes", 200, "--gate-nodes", 200, "--gate-games", 60]
    features = BUILD / "train" / "xiangqi_features"
    return [*command, "--python", TORCH_PYTHON, "--features", features, *more]


def verdict(out):
    return json.loads((out / "round-001" / "verdict.json").read_text())


def test_a_fit_that_is_no_better_is_not_promoted_and_a_killed_loop_resumes(tmp_path):
    with subprocess.Popen(script_command(*loop(tmp_path))) as process:
        wait_until(lambda: any(tmp_path.glob("round-001/*/*.shard")))
        process.kill()
    (shard,) = tmp_path.glob("round-001/*/*.shard")
    kept = shard.stat().st_ino
    assert "not promoted" in script_output(*loop(tmp_path))
    assert shard.stat().st_ino == kept
    assert verdict(tmp_path)["wins"] > 10  # which it owes to its start, and not to ten games
    assert (tmp_path / "best.weights").read_bytes() == SHIPPED.read_bytes()


def test_a_better_fit_is_promoted_and_plays_the_next_round(tmp_path):
    # A fit to one game, run wild, gives weights that are easy to beat.
    poor, out = tmp_path / "poor.weights", tmp_path / "loop"
    ask("selfplay", "--game", "xiangqi", "--out", tmp_path, "--games", 4, "--nodes", 200)
    fit = [TORCH_PYTHON, "-B", ROOT / "train" / "fit_xiangqi.py", tmp_path / "000000.shard"]
    features = ["--features", BUILD / "train" / "xiangqi_features"]
    subprocess.run([*fit, *features, "--out", poor, "--rate", "20"], capture_output=True)
    (out / "round-001").mkdir(parents=True)
    (out / "round-001" / "candidate.weights").write_bytes(SHIPPED.read_bytes())

    assert "; promoted" in script_output(*loop(out, "--start", poor, "--sprt", "0,200"))
    assert (out / "best.weights").read_bytes() == SHIPPED.read_bytes()
    with subprocess.Popen(script_command(*loop(out, "--rounds", 2))) as process:
        wait_until(lambda: any(out.glob("round-002/*/*.shard")))
        process.terminate()
    again = ["selfplay", "--game", "xiangqi", "--out", out / "round-002" / "xiangqi"]
    again += ["--games", 10, "--nodes", 1200, "--seed", 2, "--resign", 1000, "--max-plies", 150]
    again += ["--option", "soft_nodes=120", "--option"]
    assert ask(*again, f"weights={SHIPPED}")["games"] == 10
    assert "use another folder" in refusal(*again, f"weights={poor}")
    assert "other weights" in run_script(*loop(out, "--start", SHIPPED)).stderr


def test_the_loop_stops_when_its_time_is_up(tmp_path):
    assert "time is up" in script_output(*loop(tmp_path, "--games", 10**6, "--minutes", 0.005))


def test_bad_input_is_named(tmp_path):
    for more, cause in (
        (["--game", "xiangqi", "renju"], "--game must be"),
        (["--game", "renju", "--start", SHIPPED], "weights are for xiangqi"),
    ):
        done = run_script(*loop(tmp_path, *more))
        assert (done.returncode, cause in done.stderr) == (2, True)
