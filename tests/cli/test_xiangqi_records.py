"""Xiangqi's records as people really save them, and at sizes that must stream."""

import json
import resource

import pytest
from program import ask, refusal, run, text, unsanitized

MOVES = ["h2e2", "h9g7", "h0g2"]
TAGS = '[Event "杯"]\n[Red "胡荣华"]\n\n'
SIMPLIFIED = TAGS + "1. 炮二平五 {当头炮} 马８进７ 2. 马二进三 1-0\n\n"
TRADITIONAL = '[Event "盃"]\n[Red "許功蓋"]\n\n1. 炮二平五 {功} 馬８進７ 2. 馬二進三 1-0\n\n'


@pytest.fixture
def saved(tmp_path):
    def save(content, name="game"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def games(path, *options):
    return [json.loads(line) for line in text("convert", path, "-", *options).splitlines()]


@pytest.mark.parametrize(
    "content",
    [
        TAGS + "1、炮二平五　马8进7！\n2、马二进三？！　红胜",
        TAGS + "1 炮2平5 马八进七 2 傌二進三 ½-½",
        TAGS + "1.C2.5 h8+7 $1 2.N2+3$14 +- *\x1a",
        TAGS + "1. H2-E2 {a} 1. ... H9-G7 ; b\n%c\n2. H0-G2",
        TAGS + "1. Che2 (1. c4 1-0) 1… Hg7 2. Hg2",
        TAGS + "1. 炮二平五 {:(; see [DhtmlXQ_x]\n[Red said so]} 马８进７ 2. 马二进三",
        '[Event "a"] [Site "C:\\games"]{b}\n[Red "c"]\r1. h2e2 h9g7\r2. h0g2\r',
        "; saved by hand\n{a heading}\n" + SIMPLIFIED + "====\n[advert]\n",
        "标题: 中炮\n\n  1. 炮二平五  马８进７\n  2. 马二进三",
        "{中炮} 1. 炮二平五 马８进７ 2. 马二进三",
        "炮二平五马８进７马二进三",
        "h2e2 h9g7 h0g2",
        "position startpos moves h2e2 h9g7 h0g2",
        SIMPLIFIED.encode("utf-16"),
        SIMPLIFIED.encode().replace("当".encode(), b"\xe5\xbd"),
        SIMPLIFIED.encode("gbk") + "谢".encode("gbk")[:1],
        "<p>1. 炮二平五\n[DhtmlXQHTML][DhtmlXQ_movelist]774770627967[/DhtmlXQ_movelist]",
    ],
    ids=range(17),
)
def test_every_form_is_the_same_game(saved, content):
    name = "game.pgn" if str(content).startswith("{") else "game"
    assert [game["moves"] for game in games(saved(content, name))] == [MOVES]


def test_joined_files_keep_their_own_encodings(saved):
    parts = [
        (SIMPLIFIED, "gbk"),
        ('[Red "吕钦"]\n\n1. h2e2 *\n', "gbk"),
        (TRADITIONAL, "big5"),  # Its names have a backslash for a second byte.
        (SIMPLIFIED, "utf-8-sig"),
        (TRADITIONAL, "gbk"),
    ]
    read = games(saved(b"".join(game.encode(encoding) for game, encoding in parts)))
    assert " ".join(game["tags"]["first"] for game in read) == "胡荣华 吕钦 許功蓋 胡荣华 許功蓋"


@pytest.mark.parametrize(
    ("name", "encoding"), [("许银川", "gbk"), ("吳貴臨", "big5"), ("Müller, José", "latin-1")]
)
def test_a_name_alone_shows_the_encoding(saved, name, encoding):
    (game,) = games(saved(f'[Red "{name}"]\n1. h2e2'.encode(encoding)))
    assert game["tags"]["first"] == name


def test_a_named_encoding_is_used_or_shown_to_be_wrong(saved):
    assert games(saved(SIMPLIFIED.encode("utf-16-le")), "--encoding", "UTF-16LE")
    path = saved(SIMPLIFIED.encode("gbk"))
    assert "not text in 'utf-8'" in refusal("convert", path, "-", "--encoding", "utf-8")
    assert "encoding 'runic'" in refusal("convert", path, "-", "--encoding", "runic")


def test_games_without_results_or_moves_are_told_apart(saved):
    puzzle = '[Event "a"]\n[FEN "3k5/9/9/9/9/9/9/9/R8/4K4 w"]\n\n'
    read = games(saved(puzzle * 2 + TAGS + "1. h2e2 h9g7\n1. c3c4 g6g5 1-0 {resigned}\n1. g3g4"))
    assert [len(game["moves"]) for game in read] == [0, 0, 2, 2, 1]
    assert read[3]["details"][1]["comment"] == "resigned"


def test_a_comment_stays_in_its_variation(saved):
    (game,) = games(saved(TAGS + "1. h2e2 ({or} 1. c3c4 {slower})"))
    assert game["details"][0] == {
        "variations": [{"moves": ["c3c4"], "details": [{"comment": "or\nslower"}]}]
    }


def test_a_web_pages_escapes_are_undone(saved):
    fields = {
        "movelist": "7747",
        "comment1": "a&amp;b||c",
        "result": "红先负",
        "move_0_2_1": "7062",
    }
    page = "".join(f"[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]" for name, value in fields.items())
    first, second = games(saved(f"[DhtmlXQ]{page}[/DhtmlXQ]<hr>" * 2))
    assert (first, first["tags"]) == (second, {"result": "second"})
    assert first["details"] == [{"comment": "a&b\nc", "variations": [{"moves": MOVES[:2]}]}]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (TAGS + "1. h2e2 h7h7 *\n", "move 1 by Black (ply 2): 'h7h7'"),
        (TAGS + "1. h2e2 {unended\n", "no closing }"),
        (TAGS + "1. h2e2 (1. c3c4 1-0\n", "no closing )"),
        (TAGS + "1. h2e2 -- 2. h0g2 *\n", "'--'"),
        ('[FEN "4k4/9/9/9/9/9/9/9/9/4K4 w"]\n*\n', "generals face"),
        ('[FEN "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 0 30"]\n30... K4=5 *\n', "move 30 by Black (ply 1)"),
    ],
    ids=range(6),
)
def test_a_bad_game_spoils_only_itself(saved, bad, cause):
    done = run("convert", saved(SIMPLIFIED + bad + SIMPLIFIED), "-")
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 2)
    assert "game 2: " in done.stderr and cause in done.stderr


def test_a_bad_variation_is_reported_and_cut_short(saved):
    path = saved(TAGS + "1. h2e2 (1. c3c4 a0a1 2. g3g4) h9g7 2. h0g2 *")
    done = run("convert", path, "-")
    assert done.returncode == 2 and "move 1 by Black (ply 2), in a variation: 'a0a1'" in done.stderr
    assert json.loads(done.stdout)["details"][0] == {"variations": [{"moves": ["c3c4"]}]}
    shown = run("show", "--record", path, "--json")
    assert (json.loads(shown.stdout)["moves"], shown.stderr) == (MOVES, done.stderr)
    assert "variation" in refusal("convert", path, path, "--format", "pgn")


def test_analyse_speaks_in_the_notation_asked_for(saved):
    path = saved(TAGS + "1. g0e2 b7b0 2. a3a4 b0d0")
    assert "better is 车九平八" in text("analyse", path, "--depth", 5, "--notation", "chinese")


def test_a_line_of_json_that_is_cut_short_spoils_only_itself(saved):
    line = text("convert", saved(SIMPLIFIED), "-")
    for cut in (20, 14):
        assert run("convert", saved(line[:cut] + "\n" + line), "-").stdout == line


def test_any_number_of_bad_games_may_lie_among_good_ones(saved):
    done = run("convert", saved(SIMPLIFIED + (TAGS + "1. a0a9 *\n") * 1100 + SIMPLIFIED), "-")
    assert (len(done.stdout.splitlines()), len(done.stderr.splitlines())) == (2, 1100)


@pytest.mark.parametrize(
    ("suffix", "encoding"),
    [("pgn", "utf-8"), ("pgn", "big5"), ("pgn", "utf-16"), ("json", "utf-8"), ("sgf", "utf-8")],
)
def test_no_game_is_harmed_where_a_block_ends(saved, tmp_path, suffix, encoding):
    first = (
        {"game": "xiangqi", "moves": MOVES} if suffix != "sgf" else {"game": "renju", "moves": []}
    )
    comments = [f"{number}功" * 100 for number in range(1500)]
    source = saved("\n".join(json.dumps({**first, "comment": each}) for each in comments))
    out = tmp_path / f"out.{suffix}"
    text("convert", source, out, "--notation", "traditional")
    read = games(saved(out.read_text("utf-8").encode(encoding)))
    assert [(game["comment"], game["moves"]) for game in read] == [
        (each, first["moves"]) for each in comments
    ]


@unsanitized
def test_a_file_may_be_larger_than_memory(saved, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (16 << 20, 16 << 20))

    path = saved(SIMPLIFIED.replace("当头炮", "当头炮" * 1000).encode("gbk") * 5000)
    assert ask("show", "--record", path, "--index", 5000, preexec_fn=limit)["moves"] == MOVES
    assert ask("convert", path, tmp_path / "out.json", preexec_fn=limit)["games"] == 5000


def test_a_game_past_the_limit_is_refused(saved):
    path = saved(SIMPLIFIED + TAGS + "{" + "a " * (9 << 20))
    assert "after game 1: a game is larger than the limit of 16 MiB" in refusal(
        "show", "--record", path, "--index", 2
    )
