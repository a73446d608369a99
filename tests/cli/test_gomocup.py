"""The engine's half of the protocol."""

import re
import subprocess
from pathlib import Path

import pytest
from program import BUILD, PROGRAM, ask, run, unsanitized

QUICK = "INFO max_node 3000\nSTART 15\n"
FOUR = "BOARD\n3,7,2\n2,7,1\n4,7,2\n0,0,1\n5,7,2\n0,14,1\n6,7,2\nDONE\n"
# Black's f8 g8 h6 h7 make 7,7 a double three, and it is the only point that stops White's four.
RENJU = "5,7,1\n3,11,2\n6,7,1\n4,10,2\n7,9,1\n5,9,2\n7,8,1\n0,0,2\n2,12,1\n6,8,2\nDONE\n"


def answers(script):
    done = run("engine", stdin=script)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


class Engine:
    def __enter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([PROGRAM, "engine"], text=True, bufsize=1, **pipes)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def ask(self, lines):
        self.process.stdin.write(lines + "\n")
        return self.process.stdout.readline().strip()


def test_managers_find_it_by_name_and_may_use_any_case_and_line_end():
    script = b"about\r\nstart 20\r\n\r\ninfo timeout_turn 0\rbegin\r\nend\r\nABOUT\r\n"
    done = subprocess.run([BUILD / "pbrain-plywise"], input=script, capture_output=True, check=True)
    about, *rest = done.stdout.decode().splitlines()
    assert re.fullmatch(r'name="plywise"(, \w+="[^"]+")+', about)
    assert rest == ["OK", "10,10"]


def test_it_blocks_wins_and_takes_back():
    script = QUICK + FOUR + "TAKEBACK 7,7\nTAKEBACK 6,7\nTURN 6,7\nRESTART\n"
    script += "BOARD\n0,0,1\n0,1,1\n0,2,1\n0,3,1\n9,9,2\n9,8,2\n9,7,2\n9,6,2\nDONE\n"
    assert answers(script) == ["OK", "7,7", "OK", "OK", "7,7", "OK", "0,4"]


def test_a_rectangle_has_x_along_its_width():
    board = "BOARD\n15,4,1\n16,4,1\n17,4,1\n18,4,1\n14,4,2\n0,0,2\n0,2,2\n2,0,2\nDONE\n"
    assert answers("RECTSTART 20,5\n" + board) == ["OK", "19,4"]


@pytest.mark.parametrize(
    "bad",
    [
        "TURN 3,7",
        "TURN 15,0",
        "TURN -1,2",
        "TURN 1",
        "TURN 99999999999999999999,1",
        "TAKEBACK 9,9",
        "FLY 1,1",
        "x" * 100_000,
        "\x00\xff",
    ],
    ids=lambda bad: repr(bad[:20]),
)
def test_a_bad_line_leaves_the_position_as_it_was(bad):
    three = FOUR.replace("BOARD", "YXBOARD").replace("6,7,2\n", "")
    _, refusal, move = answers(f"{QUICK}{three}{bad}\nTURN 6,7\n")
    assert refusal.split()[0] in ("ERROR", "UNKNOWN")
    assert move == "7,7"


@pytest.mark.parametrize(
    "bad",
    [
        "START 4",
        "START 23",
        "RECTSTART 9,9,9",
        "BOARD\n1,1,1\n1,1,2\nDONE",
        "BOARD\n1,1,3\nnonsense\nDONE",
        "yxboard\n15,1,1\ndone",
        "SWAP2BOARD\n1,1\nDONE",
    ],
)
def test_a_refused_position_gets_no_move_until_another_comes(bad):
    lines = answers(f"{QUICK}{bad}\nTURN 6,7\nBEGIN\nyxnbest 2\nSTART 15\n{FOUR}")
    assert [line.split()[0] for line in lines] == ["OK", *["ERROR"] * 4, "OK", "7,7"]


def test_piskvork_asks_for_the_move_at_once_by_taking_its_time_away():
    start = "INFO max_memory 83886080\nINFO timeout_match 0\nINFO game_type 0\nINFO rule 0\n"
    with Engine() as engine:
        assert engine.ask("START 20") == "OK"
        assert engine.ask(f"{start}INFO folder C:\\a b\n{ENDLESS}").startswith("MESSAGE")
        line = engine.ask("INFO evaluate 3,4\nINFO timeout_turn 0")
        while line.startswith("MESSAGE"):
            line = engine.ask("")
        assert re.fullmatch(r"\d+,\d+", line)


def test_info_is_never_answered_and_a_rule_is_refused_at_the_next_move():
    script = f"BEGIN\n{QUICK}INFO colour blue\nINFO\nINFO timeout_turn soon\nINFO rule 8\nBEGIN\n"
    script += "INFO rule 2\nBEGIN\nINFO rule 1\nINFO max_memory 1000\nBEGIN\n"
    script += "INFO max_memory 0\nINFO time_left -5\nBEGIN\n"
    words = [line.split()[0] for line in answers(script)]
    assert words == ["ERROR", "OK", "ERROR", "ERROR", "ERROR", "7,7"]


def test_renju_under_both_numbers():
    assert answers(f"{QUICK}BOARD\n{RENJU}")[1] == "7,7"
    assert answers(f"{QUICK}INFO rule 4\nBOARD\n{RENJU}")[1] != "7,7"
    script = f"{QUICK}INFO rule 2\nyxhashclear\nyxboard\n{RENJU}yxshowforbid\n"
    assert answers(script) == ["OK", "FORBID 0707."]


def test_swap2_has_its_three_stages():
    stages = ["", "7,7\n0,0\n7,8\n", "0,0\n7,7\n14,14\n7,8\n0,14\n"]
    _, first, second, third = answers(QUICK + "".join(f"SWAP2BOARD\n{s}DONE\n" for s in stages))
    assert re.fullmatch(r"\d+,\d+ \d+,\d+ \d+,\d+", first)
    assert second == "SWAP"
    assert re.fullmatch(r"\d+,\d+", third)


ENDLESS = "INFO timeout_turn 2000000000\nINFO show_detail 1\nINFO thread_num 2\nTURN 7,7"


def test_yxstop_gets_the_move_and_end_gets_nothing():
    with Engine() as engine:
        assert engine.ask("START 15") == "OK"
        assert engine.ask(ENDLESS).startswith("MESSAGE depth 1 ")
        line = engine.ask("yxstop")
        while line.startswith("MESSAGE"):
            line = engine.ask("")
        assert re.fullmatch(r"\d+,\d+", line)
        assert engine.ask("RESTART") == "OK"
        assert engine.ask(ENDLESS).startswith("MESSAGE")
        engine.process.stdin.write("END\n")
        assert all(line.startswith("MESSAGE") for line in engine.process.stdout)
        assert engine.process.wait() == 0


def test_the_end_of_input_ends_an_endless_search():
    assert re.fullmatch(r"\d+,\d+", answers("START 15\n" + ENDLESS)[-1])


@unsanitized
@pytest.mark.parametrize("megabytes", [16, 40])
def test_it_keeps_to_max_memory(megabytes):
    with Engine() as engine:
        engine.ask(f"INFO max_memory {megabytes << 20}\nINFO hash_size 500000\nSTART 15")
        engine.ask("INFO rule 4\nINFO thread_num 2\nINFO max_node 500000\nTURN 7,7")
        status = Path(f"/proc/{engine.process.pid}/status").read_text()
        assert int(re.search(r"VmHWM:\s+(\d+)", status)[1]) <= megabytes << 10


def test_the_node_signature():
    """It changes whenever the search or the evaluation does, and a refactoring must not move it."""
    assert ask("bench")["nodes"] == 881744
