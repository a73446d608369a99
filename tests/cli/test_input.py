import pytest
from program import ask, refusal, text

BOARD = "X|O| \r\nO|O|X\r\nX| | \r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_board_comes_from_a_file_or_standard_input(encoding, tmp_path):
    path = tmp_path / "my board.txt"
    path.write_bytes(BOARD.encode(encoding))
    assert ask("show", "--position-file", path)["position"] == "xo.ooxx.."
    assert ask("show", "--position", "-", stdin=path.read_bytes())["position"] == "xo.ooxx.."


def test_a_value_may_begin_with_a_dash_or_a_bracket():
    assert ask("show", "--position", "--x------")["position"] == "..x......"
    coding = ["--coding", "x=-1,o=1,empty=0"]
    assert ask("show", "--position", "[-1,1,0,0,0,0,0,0,0]", *coding)["position"] == "xo......."
    assert ask("show", "--position=-110000000", *coding)["position"] == "xo......."
    assert ask("show", "--moves", "")["moves"] == []
    assert ask("show", "--moves", "[4, 0]")["moves"] == ["4", "0"]


def test_a_drawn_board_reads_back():
    drawn = text("show", "--game", "mnk:4,3,3", "--moves", "5 0 11").split("\n\n")[1]
    assert ask("show", "--game", "mnk:4,3,3", "--position", drawn)["position"] == "o....x.....x"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "--position", "xx......."], "2 X and 0 O"),
        (["solve", "--position", "xxxooo..."], "two winners"),
        (["solve", "--position", "xo."], "wrong size"),
        (["solve", "--position", ""], "blank"),
        (["solve", "--position", "1,0,0,0,0,0,0,0,0"], "--coding"),
        (["solve", "--moves", "4 4"], "already taken"),
        (["solve", "--moves", "0 3 1 4 2 5"], "already over"),
        (["solve", "--game", "mnk:9,9,5"], "limit is 64"),
        (["solve", "--to-move", "z"], "--to-move"),
        (["solve", "--threads", "0"], "--threads must be a whole number"),
        (["solve", "--memory", "1.5"], "--memory must be a whole number"),
        (["solve", "--time", "-5"], "--time must be a whole number"),
        (["solve", "--position-file", "no such file"], "No such file"),
        (["solve", "--position-file", "."], "directory"),
        (["solve", "--position-file", "/dev/zero"], "limit"),
        (["solve", "--moves", "4", "0"], "needs quotes"),
        (["solve", "--moves", "4", "--moves", "0"], "--moves"),
        (["solve", "--depht", "3"], "unknown option '--depht'"),
        (["solve", "--game"], "--game"),
        (["sovle"], "not a command"),
        (["expect", "--rewards", "1,nan,0"], "'nan' is not a number"),
        (["expect", "--opponent", "epsilon:2"], "from 0 to 1"),
        (["expect", "--game", "mnk:4,4,4", "--opponent", "shortcut"], "only on 3x3"),
        (["best", "--depth", "0"], "--depth"),
        (["best", "--trace", "/no/such/folder/tree.txt"], "cannot write"),
        (["perft"], "--depth"),
        (["match", "random"], "B is required"),
    ],
)
def test_bad_input_gets_one_message_with_the_cause(arguments, cause):
    message = refusal(*arguments, "--json") if arguments[-1] != "--game" else refusal(*arguments)
    assert cause in message
    assert message.count("\n") == 1
