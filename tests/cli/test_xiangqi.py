import json
import random
import re
import shutil
import subprocess

import pytest
from program import ask, refusal, run, text

FAIRY = shutil.which("fairy-stockfish") or shutil.which("fairy-stockfish", path="/usr/games")
needs_fairy = pytest.mark.skipif(not FAIRY, reason="fairy-stockfish is not installed")
MOVES = ["h2e2", "h9g7", "h0g2"]


@needs_fairy
def test_random_games_have_the_moves_that_fairy_stockfish_has():
    choose, positions = random.Random(5).choice, []
    moves = []
    while len(positions) < 120:
        shown = ask("show", "--game", "xiangqi", "--moves", " ".join(moves))
        positions.append(shown)
        moves = [*moves, choose(shown["legal"])] if shown["legal"] else []
    script = "".join(f"position fen {each['position']}\ngo perft 1\n" for each in positions)
    script = f"uci\nsetoption name UCI_Variant value xiangqi\n{script}quit\n"
    output = subprocess.run(
        [FAIRY], input=script, capture_output=True, text=True, check=True
    ).stdout
    for shown, block in zip(positions, output.split("Nodes searched")[:-1], strict=True):
        theirs = re.findall(r"^([a-i])(\d+)([a-i])(\d+): 1$", block, re.MULTILINE)
        assert sorted(f"{a}{int(b) - 1}{c}{int(d) - 1}" for a, b, c, d in theirs) == shown["legal"]


PGN = '[Event "杯"]\n[Red "甲"]\n\n1. 炮二平五 {当头炮} 马８进７! '
PGN += "(1... 炮８平５ 2. 马二进三)\n2. 马二进三 1-0\n谢谢\n"
TRADITIONAL = '[Red "甲"]\r\n1.炮二平五 馬８進７ 2.傌二進三'
XQF_START = [80, 70, 60, 50, 40, 30, 20, 10, 0, 72, 12, 83, 63, 43, 23, 3]
XQF_START += [9, 19, 29, 39, 49, 59, 69, 79, 89, 17, 77, 6, 26, 46, 66, 86]


def xqf(*steps):
    heading = (b"XQ\x0a".ljust(16, b"\0") + bytes(XQF_START)).ljust(1024, b"\0")
    return heading + b"".join(
        bytes([a + 24, b + 32, flags, 0, 0, 0, 0, 0]) for a, b, flags in steps
    )


XQF = xqf((0, 0, 0xF0), (72, 42, 0xF0), (79, 67, 0xFF), (70, 62, 0), (77, 47, 0xF0), (70, 62, 0))
DHTML = "<p>[DhtmlXQ][DhtmlXQ_movelist]774770627967[/DhtmlXQ_movelist]"
DHTML += "[DhtmlXQ_move_0_2_1]72427967[/DhtmlXQ_move_0_2_1][/DhtmlXQ]</p>"


def record(tmp_path, content, *options):
    (tmp_path / "game").write_bytes(content.encode() if isinstance(content, str) else content)
    return json.loads(text("convert", tmp_path / "game", "-", *options))


@pytest.mark.parametrize("content", [PGN, PGN.encode("gbk"), XQF, DHTML], ids=range(4))
def test_every_format_keeps_the_main_line_and_the_variation(tmp_path, content):
    game = record(tmp_path, content)
    assert (game["moves"], "position" in game) == (MOVES, False)
    assert game["details"][1]["variations"][0]["moves"] == ["h7e7", "h0g2"]


def test_big5_is_detected_or_named(tmp_path):
    for options in ([], ["--encoding", "BIG5"]):
        game = record(tmp_path, TRADITIONAL.encode("big5"), *options)
        assert (game["moves"], game["tags"]) == (MOVES, {"first": "甲"})


@pytest.mark.parametrize("notation", ["chinese", "wxf", "algebraic", "iccs"])
def test_pgn_is_written_without_loss(tmp_path, notation):
    game = record(tmp_path, PGN)
    text("convert", tmp_path / "game", tmp_path / "out.pgn", "--notation", notation)
    assert record(tmp_path, (tmp_path / "out.pgn").read_bytes()) == game


def test_a_bad_game_is_named_and_the_others_are_read(tmp_path):
    (tmp_path / "three.pgn").write_text(PGN + PGN.replace("马８进７", "马８进８") + PGN)
    done = run("convert", tmp_path / "three.pgn", tmp_path / "two.json", "--json")
    assert json.loads(done.stdout)["games"] == 2
    assert "game 2: move 1 by Black (ply 2): '马８进８'" in done.stderr
    for content, cause in [
        (XQF[:-3], "cut short"),
        (b'[Red "a"]\n1. h2e2 ' + b"(h2e2 " * 999, "limit"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        assert cause in refusal("show", "--record", tmp_path / "bad")


@pytest.mark.parametrize(
    ("game", "name", "ply", "better"),
    [
        ('[Red "a"]\n1. g0e2 b7b0 2. a3a4 b0d0', "out.pgn", 2, "a0b0"),
        ("h8 g8 i8 h9 j8 g9 k8 a1 l8", "out.sgf", 7, "l8"),
    ],
)
def test_analyse_marks_a_mistake_with_a_better_line(tmp_path, game, name, ply, better):
    (tmp_path / "game").write_text(game)
    move = ask("analyse", tmp_path / "game", "--depth", 5, "--out", tmp_path / name)["moves"][ply]
    assert (move["mistake"], move["best"]) == (True, better)
    detail = json.loads(text("convert", tmp_path / name, "-"))["details"][ply]
    assert (detail["score"], detail["variations"][0]["moves"][0]) == (move["score"], better)


def test_play_draws_characters_and_takes_chinese_moves():
    options = ["--game", "xiangqi", "--pieces", "chinese", "--time", 20]
    screen = text("play", *options, stdin="炮二平五\nquit\n")
    assert "车 马 相 仕 帅" in screen
    assert "Black (engine) plays" in screen


def test_a_review_claims_no_mate_that_only_a_later_repetition_brings():
    game = '[FEN "9/r8/3k5/7R1/9/9/4c4/9/2r6/4K4 w"]\n'
    game += "h6h5 d7d8 h5h8 d8d9 h8h9 d9d8 h9h8 d8d7 h8h7 d7d8 h7h8 *"
    moves = ask("analyse", "-", "--depth", 12, stdin=game)["moves"]
    assert (moves[0]["best"], abs(moves[0]["best_score"]) < 1000) == ("h6h7", True)
    assert moves[-1]["score"] == -29_999
