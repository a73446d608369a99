"""Whatever a record holds is kept, or named in a warning."""

import json

import pytest
from program import ask, refusal, run

HANDICAP = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR w"
RENLIB = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10


@pytest.fixture
def read(tmp_path):
    """Gives the games of a file, and the warnings."""

    def read(content, *options, status=0):
        path = tmp_path / "game"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        done = run("convert", path, "-", *options)
        assert done.returncode == status, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    return read


@pytest.mark.parametrize(
    "tag",
    [
        '[{}\u00a0"{}"]',
        '[{}\u3000"{}"]',
        '[ {} "{}" ] ',
        "[{} “{}”]",
        '\u00a0[{}\t"{}"]',
        "{}: {}\n",
        "{}：{}\n",
    ],
)
@pytest.mark.parametrize("case", [str, str.lower])
def test_a_tag_is_read_however_it_is_typed(read, tag, case):
    tags = [("FEN", HANDICAP), ("Red", "A"), ("Result", "1-0")]
    [game], warnings = read(
        "".join(tag.format(case(name), value) for name, value in tags) + "\n1. h2e2 h9g7"
    )
    assert (game["position"], game["tags"]) == (
        f"{HANDICAP} - - 0 1",
        {"first": "A", "result": "first"},
    )
    assert (game["moves"], warnings) == (["h2e2", "h9g7"], "")


def test_a_text_export_keeps_its_headings_and_names_its_footer(read):
    one = "红方: 甲\n黑方：乙\n结果: 红胜\n裁判: 丙\n------\n 1. 炮二平五  马８进７\n------\n"
    games, warnings = read(one + one + "某软件导出\n")
    tags = {"first": "甲", "second": "乙", "result": "first", "裁判": "丙"}
    assert [(game["tags"], game["moves"]) for game in games] == [(tags, ["h2e2", "h9g7"])] * 2
    assert warnings.count("\n") == 1 and "某软件导出" in warnings


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('A title\n[Red "A"]\n1. h2e2 *', "A title"),
        ("1. h2e2 *\nMade by a program", "Made by a program"),
        ("1. h2e2\nMade by a program (c) 2020", "Made by a program"),
        ("1. h2e2 h9g7\nA fine reply\n2. h0g2 *", "A fine reply"),
        ('[Result "adjourned"]\n1. h2e2 *', "adjourned"),
        ('[Result "1-0"]\n1. h2e2 0-1', "0-1"),
        ("1. h2e2 350 h9g7 *", "350"),
        ("(;GM[4];B[hh])\nA footer", "A footer"),
        ("A title\n(;GM[4];B[hh])", "A title"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\nA\nB\n-1\nA footer\n", "A footer"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\nA\nB\n-1\n1,Caro\n", "Caro"),
        ('{"game": "gomoku", "moves": ["h8"], "winner": "A"}', "winner"),
        ('{"game": "gomoku", "moves": ["h8"], "details": [{"note": 1}]}', "note"),
        (
            "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][DhtmlXQ_comment9]late[/DhtmlXQ_comment9]",
            "late",
        ),
        (RENLIB + b"\x78\x40\x68\x40", "2 bytes"),
    ],
    ids=range(15),
)
def test_what_is_passed_over_is_named(read, content, named):
    [game], warnings = read(content)
    assert game["moves"][0] in ("h2e2", "h8")
    assert named in warnings


@pytest.mark.parametrize(
    ("trailer", "game", "result"),
    [
        ("2,Renju", "renju", "second"),
        ("1,Standard1", "standard", "first"),
        ("0,Fastgame,,", "gomoku", "draw"),
    ],
)
def test_gomocups_trailer_gives_the_rule_and_the_result(read, trailer, game, result):
    [found], warnings = read(
        f"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,0\r\nA.zip\r\nB.zip\r\n-1\r\n{trailer}\r\n"
    )
    assert (found["game"], found["tags"]["result"], found["tags"]["first"], warnings) == (
        game,
        result,
        "A.zip",
        "",
    )


def test_a_five_outweighs_gomocups_number(read):
    moves = "".join(f"{x},1,0\n{x},2,5\n" for x in range(1, 5)) + "5,1,5\n"
    [game], _ = read(f"Piskvorky 15x15, 11:11, 0\n{moves}A\nB\n-1\n2,Freestyle\n")
    assert game["tags"]["result"] == "first"


def test_numbers_are_moves_in_a_game_that_has_such(read):
    [game], _ = read('[Game "tictactoe"]\n\n1. 4 0 2. 3 5 *')
    assert (game["game"], game["moves"]) == ("tictactoe", ["4", "0", "3", "5"])
    assert "'4' is not a move" in read('[Game "Connect Four"]\n\n1. 4 4 2. 3 5 *', status=2)[1]


def test_moves_in_an_unknown_notation_do_not_make_an_empty_game(read):
    assert "is not a move" in read('[Red "A"]\n\ncannon to the centre\n', status=2)[1]


def test_a_soldier_takes_sideways_without_naming_its_file(read):
    [game], _ = read('[FEN "3k5/9/9/9/9/5Np2/9/9/9/4K4[] b - - 0 1"]\n\n1... xf4 *')
    assert game["moves"] == ["g4f4"]


def test_two_soldiers_cannot_share_a_file_before_the_river():
    show = ["show", "--game", "xiangqi", "--position"]
    assert "two soldiers on file a" in refusal(*show, "3k5/9/9/9/9/P8/P8/9/9/4K4 w")
    assert "two soldiers on file c" in refusal(*show, "3k5/9/9/2p6/2p6/9/9/9/9/4K4 w")
    assert ask(*show, "3k5/9/9/9/P8/P8/9/9/9/4K4 w")["outcome"] is None


def test_wxf_files_are_read(read):
    one = "FORMAT  WXF\nRED     A\nBLACK\tB\nRESULT  1-0\nTIME 5m\n"
    one += "START{\n 1. C2.5 h8+7 {x}  2. H2+3 r9.8\n}END\n"
    games, warnings = read(one + one)
    tags = {"first": "A", "second": "B", "result": "first", "TIME": "5m"}
    assert [(game["tags"], game["moves"]) for game in games] == [
        (tags, ["h2e2", "h9g7", "h0g2", "i9h9"])
    ] * 2
    assert warnings == ""
    assert "}END" in read(one[:-6], status=2)[1]


RIF = """<?xml version="1.0" encoding="UTF-8"?>
<database><rules><rule id="1" name="RIF" category="1"/>
<rule id="7" name="Swap2" category="2"/></rules>
<players><player id="1" name="A" surname="Ä"/><player id="2" name="B" surname="&amp;"/></players>
<tournaments><tournament id="3" name="Cup" start="2020-01-02"/></tournaments><games>
<game id="9" tournament="3" round="F" rule="1" black="2" white="1" bresult="0" alt="g9">
<move>h8 i9 j10</move><info>Fine</info></game>
<game rule="1"><move>h8 h8</move></game>
<game rule="7" bresult="0.5"><move>a1</move></game></games></database>"""


def test_rifs_database_is_read(read):
    (renju, gomoku), errors = read(RIF, status=2)
    assert (renju["game"], renju["moves"], renju["comment"]) == (
        "renju",
        ["h8", "i9", "j10"],
        "Fine",
    )
    players = {"first": "B &", "second": "A Ä", "result": "second", "opening_rule": "RIF"}
    assert renju["tags"] == {
        "event": "Cup",
        "date": "2020-01-02",
        "round": "F",
        "id": "9",
        "alt": "g9",
        **players,
    }
    assert (gomoku["game"], gomoku["tags"]["result"], "game 2" in errors) == (
        "standard",
        "draw",
        True,
    )
    assert read(RIF, "--index", 3)[0] == [gomoku]
    assert "is not XML" in read(RIF[:-9], status=2)[1]


def test_a_renlib_library_is_a_game_with_variations(read):
    nodes = (
        b"\x00\x00\x78\x08one\x08two\x00\x68\x90\x59\x40\x69\xc1\x00\x01A\x00\x11\x43\x00\x01z\x00"
    )
    [game], warnings = read(RENLIB + nodes)
    assert (game["game"], game["moves"], warnings) == ("renju", ["h8", "h9", "i10"], "")
    assert game["details"][0] == {"comment": "one\ntwo", "tags": {"LB": ["ig:A", "ab:z"]}}
    assert game["details"][1] == {"tags": {"HO": "1"}, "variations": [{"moves": ["i9"]}]}
    assert "cut short" in read(RENLIB + nodes[:-3], status=2)[1]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"CCBridge Record\0", "CBR"),
        (b"CCBridgeLibrary\0", "CBL"),
        (b'<?xml version="1.0"?><ChineseChessRecord>', "CBF"),
    ],
)
def test_ccbridges_formats_are_named(read, content, name):
    assert name in read(content, status=2)[1]


@pytest.mark.parametrize("bad", ["B[zz]", "B[]", "W[jj]", "B[hh]", "AB[aa]"])
def test_a_bad_move_in_sgf_ends_only_its_variation(read, bad):
    [game], errors = read(f"(;GM[4]SZ[15];B[hh];W[hi](;B[ii])(;{bad})(;B[aa]))", status=2)
    assert (game["moves"], game["details"][2]["variations"]) == (
        ["h8", "h7", "i7"],
        [{"moves": ["a15"]}],
    )
    assert "move 3, in a variation" in errors


@pytest.mark.parametrize(
    ("content", "plies"),
    [
        ('[FEN "3k5/9/9/9/9/9/9/9/R8/4K4 w"]\n1. a1d1 d9d8 2. d1d8 1-0', 1),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5\n", 9),
        ("(;GM[4];B[hh];W[];B[ii])", 1),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n19,9,0\n-1\n", 1),
    ],
    ids=range(4),
)
def test_the_legal_part_is_kept_on_request(read, content, plies):
    assert read(content, status=2)[0] == []
    [game], warnings = read(content, "--keep-legal")
    assert (len(game["moves"]), "kept up to there" in warnings) == (plies, True)


def test_very_many_tags_are_all_kept(read):
    names = [
        "Z" + "".join(chr(65 + number // 26**place % 26) for place in range(4))
        for number in range(40_000)
    ]
    pgn = "".join(f'[{name} "1"]\n' for name in names) + "1. h2e2 *"
    for content in (pgn, "(;GM[4]" + "".join(f"{name}[1]" for name in names) + ";B[hh])"):
        [game], _ = read(content)
        assert list(game["tags"]) == names
        assert read(json.dumps(game))[0] == [game]


def test_a_moves_tag_that_a_format_cannot_hold_is_named(read):
    record = {"game": "xiangqi", "moves": ["h2e2"], "details": [{"tags": {"clock": "5"}}]}
    done = run("convert", "-", "-", "--format", "pgn", stdin=json.dumps(record))
    assert "cannot hold the tag 'clock'" in done.stderr


def test_a_spreadsheets_quotes_are_read_and_its_errors_are_not_comments(read):
    games, errors = read('"0","0","1","0"\n,,,\n#REF!,0,1,1\n', "--game", "gomoku", status=2)
    assert ([game["moves"] for game in games], "game 2" in errors) == ([["h8", "i8"]], True)


def test_a_renlib_library_may_end_without_saying_so(read):
    [game], warnings = read(RENLIB + b"\x78\x00\x68\x00")
    assert (game["moves"], "may be cut short" in warnings) == (["h8", "h9"], True)
