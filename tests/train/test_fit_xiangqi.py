"""The loop from self-play to an engine that plays with new weights."""

import json
import math
import re
import subprocess
import zlib
from array import array

from program import BUILD, ROOT, TORCH_PYTHON, ask, text

FIT = [TORCH_PYTHON, "-B", ROOT / "train" / "fit_xiangqi.py"]
FEATURES = ["--features", BUILD / "train" / "xiangqi_features"]


def test_the_engine_scores_as_the_trainer_does(tmp_path):
    text("selfplay", "--game", "xiangqi", "--out", tmp_path, "--games", 20, "--nodes", 200)
    weights = tmp_path / "new.weights"
    shards = list(tmp_path.glob("*.shard"))
    # On so few positions the usual decay would outweigh them.
    done = subprocess.run(
        [*FIT, *shards, *FEATURES, "--out", weights, "--epochs", "80", "--decay", "0"],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    losses = [float(loss) for loss in re.findall(r"Network, .*: loss ([\d.]+)", done.stdout)]
    assert losses[-1] < losses[0] / 2
    alone, together = map(float, re.search(r"by ([\d.]+) .* by ([\d.]+)", done.stdout).groups())
    assert alone < 1.5
    assert together < 2

    search = ["best", "--game", "xiangqi", "--depth", 5, "--option", f"weights={weights}"]
    assert ask(*search)["nodes"] != ask(*search, "--option", "network=off")["nodes"]

    shards[0].write_bytes(shards[0].read_bytes()[:-9])
    before = weights.read_bytes()
    done = subprocess.run([*FIT, *shards, *FEATURES, "--out", weights], capture_output=True)
    assert (done.returncode, weights.read_bytes()) == (2, before)
    assert b"damaged or cut short" in done.stderr


def test_priors_are_learned_and_added_to_weights_that_have_none(tmp_path):
    text("selfplay", "--game", "xiangqi", "--out", tmp_path, "--games", 20, "--nodes", 200)
    earlier, weights = ROOT / "tests" / "stored" / "1" / "xiangqi.weights", tmp_path / "new.weights"
    command = [TORCH_PYTHON, "-B", ROOT / "train" / "fit_xiangqi_priors.py", "--out", weights]
    command += [*tmp_path.glob("*.shard"), "--features", BUILD / "train" / "xiangqi_prior_features"]
    done = subprocess.run(
        [*command, "--start", earlier, "--epochs", "20"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    losses = [float(loss) for loss in re.findall(r"loss ([\d.]+)", done.stdout)]
    assert losses[-1] < losses[0] - 0.5
    assert float(re.search(r"differ by ([\d.]+)", done.stdout)[1]) < 2

    def nodes(path, network):
        options = ["--option", f"weights={path}", "--option", f"network={network}"]
        return ask("best", "--game", "xiangqi", "--depth", 6, *options)["nodes"]

    assert nodes(weights, "on") != nodes(earlier, "on")
    assert nodes(weights, "off") == nodes(earlier, "off")
    assert b"--start must name" in subprocess.run(command, capture_output=True).stderr


def test_a_fit_goes_on_from_earlier_weights_and_reads_a_group_at_a_time(tmp_path):
    play = ["--game", "xiangqi", "--games", 12, "--shard-games", 3, "--nodes", 200]
    text("selfplay", *play, "--out", tmp_path)
    shipped, weights = ROOT / "weights" / "xiangqi.weights", tmp_path / "new.weights"
    command = [*FIT, *tmp_path.glob("*.shard"), *FEATURES, "--out", weights, "--start", shipped]
    subprocess.run([*command, "--rate", "0", "--epochs", "1", "--group", "1"], check=True)
    assert weights.read_bytes() == shipped.read_bytes()


def test_weights_of_version_1_grow_into_version_2(tmp_path):
    text("selfplay", "--game", "xiangqi", "--games", 6, "--nodes", 200, "--out", tmp_path)
    earlier, weights = ROOT / "tests" / "stored" / "1" / "xiangqi.weights", tmp_path / "new.weights"
    command = [*FIT, *tmp_path.glob("*.shard"), *FEATURES, "--out", weights, "--start", earlier]
    subprocess.run([*command, "--rate", "0", "--epochs", "1"], check=True)
    assert weights.read_bytes()[16] == 2

    def score(path):
        search = ["--game", "xiangqi", "--moves", "h2e2 h9g7 e2e6", "--depth", 1, "--no-pruning"]
        return ask("best", *search, "--option", f"weights={path}")["score"]

    # The new units start out small, but not at nothing.
    assert abs(score(weights) - score(earlier)) < 60


def test_compact_weights_compress_better_and_score_as_the_trainer_does(tmp_path):
    text("selfplay", "--game", "xiangqi", "--games", 20, "--nodes", 200, "--out", tmp_path)
    weights = tmp_path / "new.weights"
    command = [*FIT, *tmp_path.glob("*.shard"), *FEATURES, "--out", weights, "--epochs", "3"]

    def compressed_size(*options):
        subprocess.run([*command, *options], check=True)
        return len(zlib.compress(weights.read_bytes()))

    assert compressed_size("--compact") < 0.9 * compressed_size()


def test_a_fit_that_has_run_wild_is_drawn_back(tmp_path):
    text("selfplay", "--game", "xiangqi", "--games", 40, "--nodes", 200, "--out", tmp_path)
    command = [*FIT, *tmp_path.glob("*.shard"), *FEATURES, "--out", tmp_path / "new.weights"]
    command += ["--start", ROOT / "weights" / "xiangqi.weights", "--table-epochs", "0"]
    said = subprocess.check_output([*command, "--epochs", "10", "--rate", "10"], text=True)
    *_, fitted, drawn_back = map(float, re.findall(r"held out ([\d.]+)", said))
    assert drawn_back < fitted
    assert int(re.search(r"Keeping (\d+)%", said)[1]) < 80


def test_a_game_that_was_cut_short_is_worth_its_last_score(tmp_path):
    play = ["--game", "xiangqi", "--games", 1, "--nodes", 200, "--max-plies", 20]
    text("selfplay", *play, "--out", tmp_path)
    game = json.loads(text("convert", tmp_path / "000000.shard", "-"))
    assert game["tags"]["result"] == "draw"
    game["details"] = [{"score": 780 * (-1) ** ply} for ply in range(len(game["moves"]))]
    (tmp_path / "game.json").write_text(json.dumps(game))
    written = subprocess.check_output([FEATURES[1], tmp_path / "game.json"])
    layout, numbers = written.split(b"\n", 1)
    returns = array("h", numbers)[:: 8 + 2 * json.loads(layout)["per_side"]]
    assert {abs(each) for each in returns} == {int(10_000 * math.tanh(1))}
