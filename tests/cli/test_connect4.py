import json
import subprocess
from fractions import Fraction

import pytest
from program import DATA, PROGRAM, ask, needs_data, refusal, run, text

GAME = ("--game", "connect4")
# X has three on the bottom row, and O three in the last column.
RACE = "172737"
LATE = "76152344436612533221"


def lines_of(*arguments, stdin):
    done = run("solve", "--positions", "-", "--json", *arguments, stdin=stdin)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_moves_are_columns_from_one_however_they_are_written():
    board = "." * 31 + "o.....oxx.."
    for moves in ("4453", "4 4 5 3", "[4, 4, 5, 3]", "44 53"):
        assert ask("show", *GAME, "--moves", moves)["position"] == board
    numbers = str([".xo".index(mark) for mark in board])
    shown = ask("show", *GAME, "--position", numbers, "--coding", "x=1,o=2,empty=0")
    assert (shown["position"], shown["to_move"]) == (board, "first")
    assert ask("show", "--game", "connect4:12,4", "--moves", "12 1")["moves"] == ["12", "1"]
    assert ask("show", *GAME, "--moves", RACE + "4")["outcome"]["line"] == ["a1", "b1", "c1", "d1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--moves", "4444444"), "at move 7 of the list, column 4 is full"),
        (("--moves", "40"), "from 1 to 7"),
        (("--moves", RACE + "47"), "after the end"),
        (("--position", "x" + "." * 41), "column 1, row 6 from the bottom, floats"),
        (("--position", "." * 35 + "xx....."), "2 X and 0 O"),
        (("--position", "." * 28 + "ooo....xxxx..o"), "O has moved since"),
        (("--position", "." * 28 + "oooo...xxxx..."), "two winners"),
        (("--position", "." * 21 + "o......oxoo...xxxxo.x"), "before the last stone"),
    ],
)
def test_a_bad_position_is_named(arguments, cause):
    assert cause in refusal("solve", *GAME, *arguments)


def test_the_counts_of_positions_are_those_of_oeis_a212693():
    rows = ask("count", *GAME, "--depth", 7)["by_stones"]
    assert [int(row["positions"]) for row in rows] == [1, 7, 49, 238, 1120, 4263, 16422, 54859]
    assert [int(row["canonical"]) for row in rows[:3]] == [1, 4, 25]
    assert ask("perft", *GAME, "--depth", 7)["nodes"] == 7**7 - 7


def test_a_solution_has_scores_and_may_leave_out_the_moves():
    solved = ask("solve", *GAME, "--moves", RACE)
    assert (solved["result"], solved["plies"], solved["score"]) == ("win", 1, 18)
    assert [move["score"] for move in solved["moves"]][:6] == [-18, -18, -18, 18, -18, -18]
    bare = ask("solve", *GAME, "--moves", RACE, "--no-moves")
    assert bare["score"] == 18
    assert not {"moves", "best"} & bare.keys()
    assert "win in 1 ply, score 18" in text("solve", *GAME, "--moves", RACE, "--no-moves")
    assert "score" not in ask("solve", "--no-moves")


def test_a_board_too_large_to_solve_has_its_rules_and_the_engine():
    large = ("--game", "connect4:9,9")
    assert "up to 64 cells" in refusal("solve", *large)
    assert ask("best", *large, "--moves", RACE, "--depth", 3)["move"] == "4"
    assert ask("match", "random", "random", "--game", "connect4:20,20", "--games", 2)["games"] == 2
    assert "too large for the engine" in refusal("best", "--game", "connect4:20,20")


def test_the_exact_questions_agree_with_the_textbook():
    small = ("--game", "connect4:4,4", "--moves", "2233214")
    summed = ask("expect", *small)
    textbook = ask("best", *small, "--player", "expectimax")
    assert [summed[key] for key in ("win", "draw")] == [textbook[key] for key in ("win", "draw")]
    assert ask("grade", *small, "--player", "perfect")["blunders"] == 0
    assert ask("grade", *small, "--player", "random")["blunders"] > 0
    rows = text("table", *small, "--format", "jsonl", "--out", "-").splitlines()
    assert len(rows) == int(ask("count", *small)["positions"])


def test_each_line_of_a_file_is_answered_in_order():
    board = ask("show", *GAME, "--moves", RACE)["position"]
    kaggle = json.dumps({"board": [".xo".index(mark) for mark in board], "score": 3})
    given = [f"{RACE} -5", "", "# a comment", "1111111", board, kaggle, " ".join(RACE), "{", "18"]
    status, answers = lines_of(*GAME, "--no-moves", stdin="\ufeff" + "\r\n".join(given))
    assert status == 2
    assert [(answer["line"], answer.get("score")) for answer in answers] == [
        (1, 18),
        (4, None),
        (5, 18),
        (6, 18),
        (7, 18),
        (8, None),
        (9, None),
    ]
    assert "column 1 is full" in answers[1]["error"]


def test_a_move_and_a_score_are_told_from_two_moves_by_the_other_lines(tmp_path):
    def stones(*lines):
        path = tmp_path / "positions.txt"
        path.write_text("\n".join(lines), encoding="utf-16")
        done = run("solve", "--game", "connect4:4,4", "--positions", path, "--json", "--no-moves")
        first = json.loads(done.stdout.splitlines()[0])
        return first.get("error") or 16 - first["position"].count(".")

    assert stones("2 1", "223 0") == 1
    assert stones("2 1", "2 2 3") == 2
    assert "could be two moves" in stones("2 1")


def test_a_file_of_positions_may_be_of_any_game_and_has_a_budget_for_each():
    status, answers = lines_of(stdin="4 1\nx../.o./..x\n0\nxx.oo....\n")
    assert (status, [answer["result"] for answer in answers]) == (0, ["win", "draw", "draw", "win"])
    status, answers = lines_of(
        "--game", "connect4:8,8", "--time", 200, "--no-moves", stdin=f"4\n{RACE}\n"
    )
    assert (status, [answer["result"] for answer in answers]) == (3, ["unknown", "win"])
    assert "has no position" in refusal("solve", "--positions", "/dev/null")
    assert "not both" in refusal("solve", "--positions", "-", "--moves", "4")


def test_a_pipe_gets_each_answer_before_it_sends_the_next_line():
    command = [PROGRAM, "solve", *GAME, "--positions", "-", "--no-moves"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as solver:
        print(RACE, file=solver.stdin, flush=True)
        assert solver.stdout.readline() == "line 1: win in 1 ply, score 18\n"


def always(answer):
    return f"cmd:while read -r board; do echo {answer}; done"


def test_a_grade_on_positions_counts_what_the_solver_says_of_each_move():
    lines = [LATE[:length] for length in range(15, 21)] + [RACE]
    solved = lines_of(*GAME, stdin="\n".join(lines))[1]
    qualities = [next(m["quality"] for m in each["moves"] if m["move"] == "5") for each in solved]
    command = ("grade", *GAME, "--positions", "-", "--player")
    for player, *options in [
        (always("5"),),
        (always("4"), "--action-order", "0,1,2,3,4,5,6"),
        (always("0.1 0 0 0 0.9 0 0"),),
    ]:
        grade = ask(*command, player, *options, stdin="\n".join(lines))
        assert grade["blunders"] == qualities.count("blunder") > 0
        assert Fraction(grade["perfect"]) == Fraction(qualities.count("best"), 7)
        assert grade["inaccuracies"] == 7 - qualities.count("best") - grade["blunders"]
    worst = grade["worst"][0]
    assert (worst["number"], worst["played"]["score"], worst["best"]["move"]) == (7, -18, "4")
    assert "where 4 (!) is a win in 1 ply" in text(*command, always("5"), stdin=RACE)
    assert run(*command, always("5"), "--require", "flawless", stdin=RACE).returncode == 1
    assert (
        ask(*command, "solver", "--require", "flawless", stdin="\n".join(lines))["perfect"] == "1"
    )


def test_a_grade_names_an_illegal_answer_and_goes_on_past_a_bad_line():
    command = ("grade", *GAME, "--positions", "-", "--player")
    assert "not a move from 1 to 7" in refusal(*command, always("0"), stdin=RACE)
    assert "column 1 from the left is full" in refusal(*command, always("1"), stdin="111111")
    done = run(*command, "random", "--json", stdin=f"9\n{RACE}\n{RACE}4\n")
    grade = json.loads(done.stdout)
    assert (done.returncode, grade["positions"]) == (2, 1)
    assert [error[:6] for error in grade["errors"]] == ["line 1", "line 3"]


@needs_data
@pytest.mark.parametrize(
    "name", ["end-easy", "middle-easy", pytest.param("middle-medium", marks=pytest.mark.slow)]
)
def test_the_public_sets(name):
    path = DATA / "connect4" / f"{name}.txt"
    answers = text("solve", *GAME, "--positions", path, "--json", "--no-moves").splitlines()
    expected = [int(line.split()[1]) for line in path.read_text().splitlines()]
    assert [json.loads(answer)["score"] for answer in answers] == expected
