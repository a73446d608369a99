"""UCI and UCCI, from both ends."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from program import PROGRAM, ask, refusal, text

FAIRY = shutil.which("fairy-stockfish") or shutil.which("fairy-stockfish", path="/usr/games")
ADAPTER = shutil.which("uci2wb") or shutil.which("uci2wb", path="/usr/games")
needs_fairy = pytest.mark.skipif(not FAIRY, reason="fairy-stockfish is not installed")
MATE = "position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w"
OURS = f"{shlex.quote(str(PROGRAM))} engine"


@contextmanager
def talking_to(*command, seconds=30):
    """Gives a function that sends lines, and reads up to the first that starts with a word."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    watched = ["timeout", "--signal", "KILL", str(seconds), *command]
    with subprocess.Popen(watched, text=True, bufsize=1, **pipes) as engine:

        def exchange(lines, *words):
            engine.stdin.write(f"{lines}\n")
            return next(line for line in engine.stdout if line.startswith(words)).split()

        yield exchange
        engine.stdin.write("quit\n")


def answers(script):
    return text("engine", stdin=script).splitlines()


def moves_of(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


def test_uci_searches_and_reports():
    script = f"uci\r\nsetoption name MultiPV value 2\nisready\n{MATE}\ngo depth 8\n"
    lines = answers(
        script + f"{MATE} moves a1d1\ngo depth 3\n{MATE}\ngo depth 1 searchmoves a1b1\n"
    )
    assert lines.index("uciok") < lines.index("readyok")
    assert any(re.match(r"info depth \d+ multipv 2 score mate 1 nodes", line) for line in lines)
    assert moves_of(lines)[1:] == ["(none)", "a1b1"]


@pytest.mark.parametrize(
    ("protocol", "nothing"), [("uci", "bestmove (none)"), ("ucci", "nobestmove")]
)
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("position fen 4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"),
        ("position startpos moves h2e2 h2e2", "no piece on h2"),
        ("startpos moves zz", "'zz'"),
        ("position", "needs startpos"),
    ],
)
def test_a_refused_position_gets_no_move_until_another_comes(protocol, nothing, bad, cause):
    lines = answers(f"{protocol}\n{MATE}\n{bad}\ngo nodes 2000\n{MATE}\ngo nodes 2000\n")
    assert cause in lines[lines.index(nothing) - 1]
    assert moves_of(lines)[-1] in ("a1d1", "a1a8")


@pytest.mark.parametrize("go", ["go depth x", "go depth 1 searchmoves a0a1"])
def test_a_bad_go_is_answered_and_the_position_stays(go):
    lines = answers(f"uci\n{MATE}\n{go}\ngo nodes 2000\n")
    assert sum(line.startswith("info string error: ") for line in lines) == 1
    assert moves_of(lines) in (["(none)", "a1d1"], ["(none)", "a1a8"])


@pytest.mark.parametrize("start", ["startpos", "position STARTPOS", "postion startpos"])
def test_a_position_is_read_as_cyclone_sends_it(start):
    assert moves_of(answers(f"isready\n{start} moves g0e2 b7b0\ngo depth 3\n")) == ["a0b0"]


def test_a_side_that_is_mated_is_told_so():
    lines = answers(f"uci\n{MATE} moves a1d1\ngo depth 5\n")
    assert lines[-2:] == ["info depth 0 score mate 0", "bestmove (none)"]


@pytest.mark.parametrize("go", ["mate 7", "infinite"])
def test_it_looks_on_for_a_faster_mate(go):
    with talking_to(PROGRAM, "engine", seconds=300) as exchange:
        line = exchange(f"position fen 5kc1c/1C2P4/4bN3/4P4/9/9/9/9/4p3r/2RK5 w\ngo {go}", "info")
        while line[6:8] != ["mate", "7"]:
            line = exchange("", "info", "bestmove")
            assert line[0] == "info"
        assert exchange("stop", "bestmove")[1] == "c0c9"


@pytest.mark.parametrize(
    ("work", "answers_due"),
    [
        ("go movetime 600000\ngo movetime 600000", 2),
        ("go infinite\nposition startpos\ngo infinite\ngo depth 60", 3),
        ("go perft 12", 0),
        ("go depth 60\n" + "position startpos\n" * 5000, 1),
    ],
    ids=range(4),
)
def test_stop_is_heard_whatever_stands_before_it(work, answers_due):
    with talking_to(PROGRAM, "engine") as exchange:
        line = exchange(f"uci\n{work}\nstop\nisready", "bestmove", "readyok")
        for _ in range(answers_due):
            assert line[0] == "bestmove"
            line = exchange("", "bestmove", "readyok")
        assert line == ["readyok"]


@pytest.mark.parametrize("end", ["", "go depth 1\nquit\n"])
def test_the_end_of_input_ends_a_long_search(end):
    assert len(moves_of(answers(f"uci\ngo depth 60\n{end}"))) == 1 + end.count("go")


def test_a_count_that_is_stopped_gives_no_total():
    assert "stopped" in answers("uci\ngo perft 12\n")[-1]


def test_the_commands_of_tchess_and_of_the_ucci_league():
    """TCHESS stops before each search, and the league starts from a FEN and offers draws."""
    fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"
    position = f"position fen {fen} moves g0e2 b7b0"
    sessions = [
        "uci\nstop\nsetoption name Threads value 1\nsetoption name Hash value 4\n"
        f"{position}\ngo depth 3\n",
        f"ucci\nstop\nsetoption Threads 1\nsetoption Hash 4\n{position}\ngo depth 3\n",
        "ucci\nsetoption promotion false\nsetoption ponder false\nsetoption newgame\n"
        # Here the banned move is the best, and a0b0 the next.
        f"setoption usemillisec true\nposition fen {fen} moves h2e2 b7b0\nbanmoves e2e6\n"
        "go draw time 3000 increment 0 opptime 3000 oppincrement 0\n",
    ]
    for session in sessions:
        lines = answers(session)
        assert (moves_of(lines), [line for line in lines if "error" in line]) == (["a0b0"], [])


def test_ucci_bans_moves_until_the_next_position():
    ban = "banmoves a1d1 a1a8\ngo depth 2\n"
    lines = answers(f"ucci\nsetoption hashsize 4\n{MATE}\n{ban}{MATE}\ngo time 5 increment 0\n")
    first, second = moves_of(lines)
    assert "ucciok" in lines
    assert first not in ("a1d1", "a1a8") and second in ("a1d1", "a1a8")
    assert answers(f"ucci\n{MATE} moves a1d1\ngo depth 1\nquit\n")[-2:] == ["nobestmove", "bye"]


@pytest.mark.parametrize(
    ("protocol", "go", "end"),
    [
        ("uci", "infinite", "stop"),
        ("uci", "ponder nodes 500", "ponderhit"),
        ("uci", "ponder wtime 1000 btime 1000", "stop"),
        ("uci", "ponder infinite", "ponderhit\nstop"),
        ("ucci", "depth infinite", "stop"),
        ("ucci", "ponder time 1 increment 0 opptime 1 oppincrement 0", "ponderhit draw"),
    ],
)
def test_it_answers_while_it_thinks_and_moves_only_when_told(protocol, go, end):
    with talking_to(PROGRAM, "engine") as exchange:
        report = exchange(f"{protocol}\n{MATE}\ngo {go}", "info")
        while not {"a1d1", "a1a8"} & set(report):  # A stop may come before it has seen the mate.
            report = exchange("", "info")
        assert exchange("isready", "readyok", "bestmove") == ["readyok"]
        assert exchange(end, "bestmove") in (["bestmove", "a1d1"], ["bestmove", "a1a8"])


@pytest.mark.parametrize(
    "option",
    ["Threads value 2", "Hash value 1", "Clear Hash", "Ponder value true", "Skill Level value 0"],
)
def test_each_option_of_an_interface_is_taken(option):
    setting = f"setoption name {option}\nsetoption name Move Overhead value 30"
    lines = answers(f"uci\n{setting}\nucinewgame\n{MATE}\ngo wtime 900 btime 900 movestogo 9\n")
    assert not any("error" in line for line in lines)
    assert moves_of(lines)[0] in ("a1d1", "a1a8")


def test_several_lines_differ_and_come_best_first():
    lines = answers("uci\nsetoption name MultiPV value 3\nposition startpos\ngo depth 4\n")
    found = [re.search(r"multipv (\d) score cp (\S+) .* pv (\S+)", line) for line in lines[-4:-1]]
    numbers, scores, moves = zip(*(each.groups() for each in found), strict=True)
    assert (numbers, len(set(moves)), moves[0]) == (("1", "2", "3"), 3, moves_of(lines)[0])
    assert list(scores) == sorted(scores, key=int, reverse=True)


def test_perft_is_divided_by_move():
    lines = answers("uci\nposition startpos\ngo perft 2\n")
    assert lines[-1] == "Nodes searched: 1920"
    assert sum(int(line[6:]) for line in lines[-46:-2]) == 1920


def test_ucci_takes_a_draw_only_when_it_is_not_ahead():
    position = "position fen 5k3/9/9/9/9/9/9/9/R8/3K5"
    script = f"{position} w\ngo draw depth 2\n{position} b\ngo draw depth 2\nquit\n"
    lines = answers(f"ucci\nsetoption batch true\n{script}")
    assert [line.endswith(" draw") for line in lines if "bestmove" in line] == [False, True]


@pytest.mark.skipif(not ADAPTER, reason="uci2wb is not installed")
@pytest.mark.parametrize("dialect", ["-f", "-c", "-x"], ids=["uci", "cyclone", "ucci"])
def test_it_plays_under_xboards_adapter(dialect):
    fen = "1nbakabnr/9/7c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RrBAKABNR w 0 1"
    show = ["show", "--game", "xiangqi", "--position", fen, "--moves"]
    with talking_to(ADAPTER, "-var", "xiangqi", dialect, OURS) as exchange:
        exchange("xboard\nprotover 2", "feature smp", "feature done=1")
        # The adapter loses commands that come in a burst, so each is waited for.
        for step in ("new", "variant xiangqi", "sd 3", "level 0 1 0", "force", f"setboard {fen}"):
            exchange(f"{step}\nping 1", "pong")
        assert exchange("go", "move") == ["move", "a0b0"]
        assert exchange("usermove h7h1", "move")[1] in ask(*show, "a0b0 h7h1")["legal"]


@pytest.mark.parametrize("protocol", ["uci", "ucci"])
def test_the_referee_drives_both_protocols_and_resumes_from_pgn(tmp_path, protocol):
    ours, out = f"{protocol}:{OURS}", tmp_path / "games.pgn"
    (tmp_path / "openings").write_text("4k4/9/9/9/9/9/9/9/RR7/3K5 w - - 0 1\n")
    match = ["match", ours, "engine", "--game", "xiangqi", "--time", 50, "--margin", 20_000]
    match += ["--openings", tmp_path / "openings", "--games", 2, "--out", out]
    for _ in range(2):
        result = ask(*match)
        assert (result["wins"], result["losses"], result["forfeits"]) == (1, 1, 0)
        assert out.read_text().count("[Game ") == 2
        out.write_text(out.read_text()[:-12])


@needs_fairy
def test_an_engine_that_counts_ranks_from_one_is_understood():
    position = ["--game", "xiangqi", "--moves", "h2e2 b7b0", "--depth", 3]
    assert ask("best", "--player", f"uci:{FAIRY}", *position)["move"] == "a0b0"


@pytest.mark.parametrize("protocol", ["uci", "ucci"])
def test_an_outside_engines_search_is_passed_on(protocol):
    options = ["--game", "xiangqi", "--moves", "h2e2", "--depth", 4]
    theirs = ask("best", "--player", f"{protocol}:{OURS}", *options)
    ours = ask("best", "--option", "hash=64", *options)
    for key in ("move", "score", "depth", "nodes", "pv"):
        assert theirs[key] == ours[key]


def test_a_misspelt_option_is_refused():
    player = ["--player", f"uci:{OURS}", "--option", "Skil Level=3"]
    assert "skill level" in refusal("best", "--game", "xiangqi", *player)


IMPATIENT = """
import sys
for words in map(str.split, sys.stdin):
    if words[0] == "position":
        plies = len(words[9:])
    move = "nobestmove" if words[0] == "go" and plies > 2 else "bestmove h2e2"
    print({"ucci": "ucciok", "isready": "readyok", "go": move}.get(words[0], ""))
"""


def test_an_engine_whose_own_rules_end_the_game_sooner_plays_on():
    player = "ucci:" + shlex.join([sys.executable, "-c", IMPATIENT])
    options = ["--game", "xiangqi", "--moves", "b0c2 b9c7 c2b0 c7b9", "--time", 9000]
    assert ask("best", "--player", player, *options)["move"] == "h2e2"
