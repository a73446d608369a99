"""The loop from self-play to a Gomoku engine that plays with a new network."""

import gzip
import re
import subprocess

from program import BUILD, ROOT, TORCH_PYTHON, ask, text

FIT = [TORCH_PYTHON, "-B", ROOT / "train" / "fit_gomoku_network.py"]
FEATURES = ["--features", BUILD / "train" / "gomoku_network_features"]


def test_the_engine_scores_and_ranks_as_the_trainer_does(tmp_path):
    for game in ("gomoku:20", "renju"):
        folder = tmp_path / game[:5]
        text("selfplay", "--game", game, "--out", folder, "--games", 60, "--nodes", 200)
    weights = tmp_path / "new.weights"
    shards = sorted(tmp_path.glob("*/*.shard"))
    command = [*FIT, *shards, *FEATURES, "--out", weights, "--epochs", "12", "--rate", "2"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    ranks = [float(loss) for loss in re.findall(r"rank ([\d.]+)", done.stdout)]
    assert ranks[-1] < ranks[0] - 0.5
    score, prior = map(float, re.search(r"by ([\d.]+) .* by ([\d.]+)", done.stdout).groups())
    assert score < 5
    assert prior < 5

    search = ["best", "--game", "standard", "--moves", "h8 h9 j10", "--depth", 6]
    assert ask(*search, "--option", f"weights={weights}")["nodes"] != ask(*search)["nodes"]

    text("selfplay", "--game", "xiangqi", "--out", tmp_path, "--games", 1, "--nodes", 50)
    before = weights.read_bytes()
    command = [*FIT, tmp_path / "000000.shard", *FEATURES, "--out", weights]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, weights.read_bytes()) == (2, before)
    assert b"xiangqi" in done.stderr


def test_a_fit_goes_on_from_earlier_weights(tmp_path):
    text("selfplay", "--game", "gomoku", "--out", tmp_path, "--games", 10, "--nodes", 200)
    shipped, weights = ROOT / "weights" / "gomoku.weights", tmp_path / "new.weights"
    command = [*FIT, tmp_path / "000000.shard", *FEATURES, "--out", weights, "--start", shipped]
    subprocess.run([*command, "--rate", "0", "--epochs", "1"], check=True)
    assert weights.read_bytes() == shipped.read_bytes()


def test_weights_of_version_1_grow_into_version_2(tmp_path):
    text("selfplay", "--game", "renju", "--out", tmp_path, "--games", 10, "--nodes", 200)
    earlier, weights = tmp_path / "earlier.weights", tmp_path / "new.weights"
    earlier.write_bytes(gzip.decompress((ROOT / "tests/stored/1/gomoku.weights.gz").read_bytes()))
    command = [*FIT, tmp_path / "000000.shard", *FEATURES, "--out", weights, "--start", earlier]
    subprocess.run([*command, "--rate", "0", "--epochs", "1"], check=True)
    assert weights.read_bytes()[16] == 2

    def score(path):
        search = ["--game", "renju", "--moves", "h7j4k6l6j6i6i8g6", "--nodes", 1]
        return ask("best", *search, "--option", f"weights={path}")["score"]

    # The stored file's rows were rounded coarsely, so they are not quite sums of parts.
    assert abs(score(weights) - score(earlier)) < 60


MEAN_LEAD = """
import sys
from pathlib import Path
import numpy as np
from gomoku_data import BY_ENGINE, Positions

program, shard, weights = map(Path, sys.argv[1:])
positions = Positions(program, [shard], weights)
print(np.abs(positions.numbers[positions.starts + BY_ENGINE]).mean())
"""


def mean_lead(shard, weights):
    command = [TORCH_PYTHON, "-B", "-c", MEAN_LEAD, FEATURES[1].absolute(), shard, weights]
    return float(subprocess.check_output(command, cwd=ROOT / "train"))


def test_idle_units_are_revived_and_the_scores_keep_their_scale(tmp_path):
    text(
        "selfplay",
        "--game",
        "renju",
        "--out",
        tmp_path,
        "--games",
        200,
        "--nodes",
        300,
        "--max-plies",
        60,
    )
    shard, earlier, weights = (tmp_path / name for name in ("000000.shard", "earlier", "new"))
    earlier.write_bytes(gzip.decompress((ROOT / "tests/stored/2/gomoku.weights.gz").read_bytes()))

    def revive(start, *more):
        """How many units were idle, and what the scores were multiplied by."""
        command = [*FIT, shard, *FEATURES, "--out", weights, "--start", start, "--revive", *more]
        said = subprocess.check_output(command, text=True)
        return map(float, re.search(r"Starting (\d+) .* scores by ([\d.]+)", said, re.S).groups())

    idle, _ = revive(earlier, "--epochs", "0")
    assert idle > 40  # That file has no deep layer, which is 32 of them.
    shipped = ROOT / "weights" / "gomoku.weights"
    idle, factor = revive(shipped, "--epochs", "2", "--rate", "0.3")
    assert idle < 20
    idle_with_small_batches, _ = revive(shipped, "--epochs", "0", "--batch", "4")
    assert idle_with_small_batches == idle
    assert factor < 0.94
    assert 0.95 < mean_lead(shard, weights) / mean_lead(shard, shipped) < 1.05


def test_a_fit_that_has_run_wild_is_drawn_back(tmp_path):
    text("selfplay", "--game", "gomoku", "--games", 60, "--nodes", 200, "--out", tmp_path)
    command = [*FIT, *tmp_path.glob("*.shard"), *FEATURES, "--out", tmp_path / "new.weights"]
    command += ["--start", ROOT / "weights" / "gomoku.weights", "--epochs", "6", "--rate", "12"]
    said = subprocess.check_output(command, text=True)
    assert int(re.search(r"Keeping (\d+)%", said)[1]) < 80


COMPARE = """
import sys
from pathlib import Path
import numpy as np, torch
from gomoku_data import CANDIDATES, Positions
from gomoku_sums import CompiledSums, TorchSums
from incidence import Incidence

program, *shards = map(Path, sys.argv[1:])
Incidence.use_kernels_in(program.parent)
positions = Positions(program, shards)
batch = positions.batch(np.arange(0, len(positions), 3))

def answers(sums):
    torch.manual_seed(0)
    count, features = len(batch.heads), batch.features
    shapes = [(features, 32), (32,), (2 * features, 32), (2 * features, 16), (count, 32)]
    tables = [(torch.randn(shape) * 0.4).requires_grad_() for shape in shapes]
    rows, threshold, gates, keys, outlooks = tables
    priors = sums.priors(rows, threshold.abs(), keys, outlooks)
    found = [sums.totals(rows, threshold.abs(), gates)]
    found.append(priors * (torch.arange(256) < batch.heads[:, CANDIDATES, None]))
    sum((each * torch.randn_like(each)).sum() for each in found).backward()
    return [*found, *(table.grad for table in tables)]

for plain, compiled in zip(answers(TorchSums(batch)), answers(CompiledSums(batch))):
    print(bool((plain - compiled).norm() < 0.01 * plain.norm()))
"""


def test_the_compiled_sums_and_their_gradients_are_those_that_a_gpu_uses(tmp_path):
    for game in ("gomoku:20", "renju"):
        text("selfplay", "--game", game, "--out", tmp_path / game[:5], "--games", 3, "--nodes", 200)
    program = (BUILD / "train" / "gomoku_network_features").absolute()
    command = [TORCH_PYTHON, "-B", "-c", COMPARE, program, *tmp_path.glob("*/*.shard")]
    done = subprocess.run(command, cwd=ROOT / "train", capture_output=True, text=True)
    assert done.stdout == "True\n" * 7, done.stderr
