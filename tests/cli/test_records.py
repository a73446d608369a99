import json

import pytest
from program import ask, refusal, run, text

MOVES = ["h8", "i9", "a1"]
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n1,15,5\npbrain-a.exe\npbrain-b.exe\n-1\n"
SGF = "(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[ao])"
RICH = (
    "(;GM[4]SZ[15]RU[Renju]PB[黑 \\] a]PW[b]RE[B+R]PC[here]AB[aa:ab]AW[oo]PL[W]C[a\\\\b\nc]"
    ";W[hh]C[(;B[zz\\])]TR[aa][bb](;B[ii](;W[jj])(;W[kk]C[or]))(;B[gg];W[ff])(;B[ee]))"
)


def saved(tmp_path, content, name="game"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    "content",
    [
        PSQ,
        "\ufeff" + PSQ.replace("\n", "\r\n\r\n"),
        PSQ.encode("utf-16"),
        "Piskvorky 15x15\n8,8\n9,7\n1,15",
        SGF,
        "From a friend (see below):\n( ;GaMe[4]\r\n;Black [hh] (;W[ig] (;B[ao])) (;W[aa]))\nBye",
        "(;CA[GBK]PB[乚];B[hh];W[ig];B[ao])".encode("gbk"),  # Its second byte is a `]`.
        "(;PB[é];B[hh];W[ig];B[ao])".encode("latin-1"),
        "H8I9A1\n",
        '{"game": "gomoku", "moves": ["H8", "i9", "a1"]}',
    ],
    ids=range(10),
)
def test_every_form_is_the_same_game(tmp_path, content):
    shown = ask("show", "--record", saved(tmp_path, content))
    assert (shown["game"], shown["moves"]) == ("gomoku", MOVES)


def record(path):
    return json.loads(text("convert", path, "-"))


def test_psq_survives_every_format_that_can_hold_it(tmp_path):
    path = saved(tmp_path, PSQ)
    for name in ("a.sgf", "b.json", "c.jsonl", "d.psq"):
        assert ask("convert", path, tmp_path / name)["games"] == 1
        path = tmp_path / name
    assert path.read_text() == PSQ.replace("11:11", "0:0")


def test_sgf_keeps_its_set_up_comments_variations_and_properties(tmp_path):
    first = record(saved(tmp_path, RICH))
    assert (first["game"], first["to_move"], first["comment"]) == ("renju", "second", "a\\b\nc")
    assert (first["tags"]["first"], first["tags"]["result"]) == ("黑 ] a", "first")
    assert first["position"].count("x") == 2
    assert [line["moves"] for line in first["details"][1]["variations"]] == [["g9", "f10"], ["e11"]]
    text("convert", saved(tmp_path, json.dumps(first)), tmp_path / "again.sgf")
    assert record(tmp_path / "again.sgf") == first


def test_what_a_format_cannot_hold_is_said_or_refused(tmp_path):
    commented = saved(tmp_path, SGF.replace("[ao]", "[ao]C[odd]"))
    assert "cannot hold comments" in run("convert", commented, tmp_path / "a.psq").stderr
    assert "set-up" in refusal("convert", saved(tmp_path, RICH), tmp_path / "a.psq")
    assert "one game" in refusal("convert", saved(tmp_path, SGF * 2), tmp_path / "a.psq")
    assert ask("show", "--record", tmp_path / "a.psq")["moves"] == MOVES


def test_a_bad_game_does_not_spoil_the_others(tmp_path):
    path = saved(tmp_path, SGF + "(;B[hh];W[hh])" + SGF, "three.sgf")
    done = run("convert", path, tmp_path / "two.txt", "--json")
    assert (done.returncode, json.loads(done.stdout)["games"]) == (2, 2)
    assert "game 2: move 2: the point h8 is already taken" in done.stderr
    assert ask("show", "--record", path, "--index", 3)["moves"] == MOVES
    assert "has 3 games" in refusal("show", "--record", path, "--index", 4)
    assert "game 2" in refusal("convert", path, path)
    assert path.read_text().count("(") == 3


def test_the_rule_can_be_named(tmp_path):
    path = saved(tmp_path, PSQ.replace("15x15", "20x20"))
    assert ask("show", "--record", path, "--game", "standard")["game"] == "standard:20"
    assert "gomoku:20" in refusal("show", "--record", path, "--game", "gomoku:15")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no game"),
        (SGF[:-4], "cut short"),
        ("(;B[hh];B[ii])", "twice running"),
        ("(;B[hh];W[])", "a pass"),
        ("(;B[pp])", "'pp' is not a point"),
        ("(;GM[7])", "GM[4]"),
        ("(;SZ[99])", "5 to 22"),
        ("(;B[hh];AW[aa])", "after the first move"),
        ("(;" * 100_000, "limit"),
        ('{"moves": ' + "[" * 100_000, "limit"),
        ('{"version": 2, "game": "gomoku", "moves": []}', "later plywise"),
        ('{"game": "gomoku", "moves": ["h8 i9"]}', "not one move"),
        (PSQ.replace("9,7", "16,7"), "move 2"),
        (PSQ.replace("9,7", "9,x"), "move 2"),
        ("Piskvorky\n1,1,0\n", "no size"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
    ],
    ids=range(16),
)
def test_a_bad_record_is_refused_with_the_cause(tmp_path, content, cause):
    assert cause in refusal("show", "--record", saved(tmp_path, content))
