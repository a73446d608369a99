"""The commands that Yixin-Board sends, in the order of its source."""

import re

import pytest
from program import text

OPENING = """info show_detail 3
yxshowinfo
START 15 15
INFO max_node 5000
INFO timeout_match 100000000
INFO time_left 100000000
INFO timeout_turn 2000000
INFO max_depth 225
INFO time_increment 0
INFO caution_factor 3
INFO thread_num 1
INFO hash_size 4096
INFO pondering 0
INFO vcthread 0
INFO rule 0
"""
POINT = r"\d+,\d+"


def board(*points, command="yxboard"):
    stones = (f"{point},{1 + (len(points) - index) % 2}\n" for index, point in enumerate(points))
    return f"start 15\n{command}\n{''.join(stones)}done\n"


def answers(script):
    lines = text("engine", stdin=OPENING + script).splitlines()
    assert lines[:3] == ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 21", "OK"]
    assert [line for line in lines if line.startswith(("ERROR", "UNKNOWN"))] == []
    return [line for line in lines[3:] if line != "OK"]


def moves_of(script):
    return [line for line in answers(script) if re.fullmatch(POINT, line)]


OPEN_THREE = ("7,6", "0,0", "7,7", "0,14", "7,8", "14,0")


def test_several_lines_are_shown_as_they_deepen():
    lines = answers(board("7,7", "7,8", "8,8") + "info nbestsym 0\nyxnbest 3\n")
    last = "\n".join(lines[len(lines) - 1 - lines[::-1].index("INFO PV 0") :])
    firsts = re.findall(rf"INFO BESTLINE ({POINT})", last)
    assert (len(set(firsts)), last.count("INFO NUMPV 3"), last.count("INFO PV DONE")) == (3, 3, 3)
    assert re.fullmatch(POINT, lines[-1])
    assert f"MESSAGE REALTIME BEST {firsts[0]}" in lines
    assert "INFO DEPTH 1" in lines and "INFO DEPTH 2" in lines


def test_a_win_is_shown_with_its_distance():
    lines = answers(board(*OPEN_THREE, command="board"))
    assert "INFO EVAL +M3" in lines and "INFO WINRATE 1.000" in lines


def test_blocked_points_last_until_they_are_undone():
    think = board(*OPEN_THREE, command="board")
    path = "\n".join([*OPEN_THREE, "7,9"])
    script = f"yxblock\n7,5\ndone\n{think}yxblockpath\n{path}\ndone\n{think}"
    script += f"yxblockundo\n7,5\ndone\n{think}yxblock\n7,5\ndone\nyxblockpathreset\n{think}"
    script += f"yxblockreset\nyxblock\n7,9\ndone\n{think}"
    moves = moves_of(script)
    assert moves.pop(1) not in ("7,5", "7,9")
    assert moves == ["7,9", "7,5", "7,9", "7,5"]


def test_swap2_has_its_three_steps():
    placed = [
        re.fullmatch(r"MESSAGE SWAP2 MOVE(\d) (\d+ \d+)", each)
        for each in answers("yxswap2step1\n")
    ]
    assert ([each[1] for each in placed], len({each[2] for each in placed})) == (["1", "2", "3"], 3)
    assert answers(board("7,7", "0,0", "7,8") + "yxswap2step2\n") == ["MESSAGE SWAP2 SWAP1 YES"]
    assert answers(board("0,0", "7,7", "14,14") + "yxswap2step2\n") == ["MESSAGE SWAP2 SWAP1 NO"]
    assert answers(board(*OPEN_THREE[:5]) + "yxswap2step3\n") == ["MESSAGE SWAP2 SWAP2 YES"]
    white = board("0,0", "7,7", "14,14", "7,8", "0,14")
    assert answers(white + "yxswap2step3\n") == ["MESSAGE SWAP2 SWAP2 NO"]


@pytest.mark.parametrize(
    "command",
    [
        "yxquerydatabaseallt\n7,7\n7,8\ndone",
        "yxquerydatabaseallt\ndone",
        'yxedittextdatabase "one \\" and\nend\ndone\nbegin"\n7,7\ndone',
        "yxeditlabeldatabase 3,4 A\n7,7\ndone",
        "yxedittvddatabase 2 -1 5 0\ndone",
        "yxdeletedatabaseall wlrecursive\n7,7\ndone",
        "yxsetdatabase\nbegin",
        "yxhashdump\n/a/path",
        "yxsavedatabase\nyxshowhashusage\nyxdraw\nyxforbid add 1 2 0\nyxstop",
    ],
    ids=range(9),
)
def test_the_rest_is_quiet_and_leaves_the_position(command):
    assert answers(f"{command}\n") == []
    assert moves_of(f"{board(*OPEN_THREE)}{command}\nyxnbest 1\n")[0] in ("7,5", "7,9")


def test_a_stop_is_heard_behind_a_new_board():
    endless = "INFO max_node -1\n" + board("7,7", command="board")
    assert len(moves_of(endless + board() + endless + "yxstop\n")) == 2


def test_an_older_board_gives_its_width_first_and_each_row_first():
    stones = "4,15,1\n4,16,1\n4,17,1\n4,18,1\n4,14,2\n0,0,2\n2,0,2\n0,2,2\n"
    assert moves_of(f"start 20 5\nboard\n{stones}done\n") == ["4,19"]
