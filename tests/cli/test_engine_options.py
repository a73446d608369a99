"""The engine's parameters and weights, as options."""

import struct
import zlib

import pytest
from program import ROOT, ask, refusal

WEIGHTS = ROOT / "weights" / "xiangqi.weights"
GOMOKU_WEIGHTS = ROOT / "weights" / "gomoku.weights"
HEADER = 24


def search(game, *options, depth=6):
    moves = "h2e2 h9g7" if game == "xiangqi" else "h8 h9 j10"
    settings = [word for option in options for word in ("--option", option)]
    return ["best", "--game", game, "--moves", moves, "--depth", depth, *settings]


def with_body(path, body):
    path.write_bytes(
        WEIGHTS.read_bytes()[: HEADER - 4] + struct.pack("<I", zlib.crc32(body)) + body
    )
    return f"weights={path}"


@pytest.mark.parametrize("game", ["gomoku", "xiangqi"])
def test_parameters_are_options_within_their_ranges(game):
    listed = ask("parameters", "--game", game)["parameters"]
    assert all(each["least"] <= each["value"] <= each["most"] for each in listed)

    def nodes(end):
        return ask(*search(game, *(f"{each['name']}={each[end]}" for each in listed)))["nodes"]

    assert nodes("value") == ask(*search(game))["nodes"]
    assert len({nodes("least"), nodes("value"), nodes("most")}) == 3
    name, most = listed[0]["name"], listed[0]["most"]
    assert f"to {most}, not" in refusal(*search(game, f"{name}={most + 1}"))


def test_a_retired_parameter_is_accepted_and_changes_nothing():
    listed = ask("parameters", "--game", "gomoku")
    retired = {each["name"]: each["most"] for each in listed["retired"]}
    assert "gomoku.killer_order" in retired
    assert retired.keys().isdisjoint(each["name"] for each in listed["parameters"])
    given = [f"{name}={value}" for name, value in retired.items()]
    assert ask(*search("gomoku", *given))["nodes"] == ask(*search("gomoku"))["nodes"]


def test_options_of_another_game_are_refused():
    assert "is not for gomoku" in refusal(*search("gomoku", "xiangqi.aspiration=20"))
    assert "weights are for xiangqi" in refusal(*search("gomoku", f"weights={WEIGHTS}"))
    assert "weights are for gomoku" in refusal(*search("xiangqi", f"weights={GOMOKU_WEIGHTS}"))
    assert "xiangqi, not tictactoe" in refusal("parameters", "--game", "tictactoe")


@pytest.mark.parametrize("game", ["gomoku", "standard:20", "renju", "xiangqi"])
def test_the_weights_that_ship_can_be_given_as_a_file(game):
    usual = ask(*search(game))["nodes"]
    weights = WEIGHTS if game == "xiangqi" else GOMOKU_WEIGHTS
    assert ask(*search(game, f"weights={weights}"))["nodes"] == usual
    assert ask(*search(game, "network=off"))["nodes"] != usual
    assert "on or off" in refusal(*search(game, "network=half"))


def test_wrong_weights_are_refused_with_the_cause(tmp_path):
    path = tmp_path / "mine.weights"
    body = WEIGHTS.read_bytes()[HEADER:]
    late = body.index(b"\x04late") + 9
    for wrong, cause in [
        (body.replace(b"xiangqi", b"chequer"), "are for"),
        (body.replace(b"tables", b"chairs"), "0 numbers for `tables`"),
        (body[:late] + struct.pack("<h", 128) + body[late + 2 :], "`late` go beyond 127"),
        (body.replace(b"prior_bias", b"prior_bent"), "0 numbers for `prior_bias`"),
        (body[:-2], "cut short"),
    ]:
        message = refusal(*search("xiangqi", with_body(path, wrong)))
        assert cause in message
        assert path.name in message
    body = GOMOKU_WEIGHTS.read_bytes()[HEADER:].replace(b"mover_keys", b"house_keys")
    assert "0 numbers for `mover_keys`" in refusal(*search("gomoku", with_body(path, body)))
    assert "absent.weights" in refusal(*search("xiangqi", f"weights={tmp_path}/absent.weights"))


@pytest.mark.parametrize("game", ["gomoku", "xiangqi"])
def test_a_soft_limit_finishes_the_depth_that_passes_it(game):
    def to_depth(depth, *options):
        found = ask(*search(game, *options, depth=depth))
        return found["depth"], found["nodes"], found["score"]

    fourth = to_depth(4)
    assert to_depth(8, f"soft_nodes={fourth[1]}") == fourth
    assert to_depth(8, f"soft_nodes={fourth[1] + 1}") == to_depth(5)
    assert "soft_nodes" in refusal(*search(game, "soft_nodes=0"))
