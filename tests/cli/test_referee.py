import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest
from program import PROGRAM, ask, refusal, run, text
from scripts import wait_until

OURS = f"gomocup:{shlex.quote(str(PROGRAM))} engine"
QUICK = ["--option-a", "nodes=300", "--option-b", "nodes=300"]
MATCH = ["match", "engine", "engine", "--game", "gomoku:9", "--seed", 1, *QUICK]

SCRIPT = """
import os, subprocess, sys, time
for line in sys.stdin:
    word = line.split()[0]
    if word == "START":
        child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)
        print(os.getpid(), child.pid, file=open({pids!r}, "a"))
        print("Welcome!", "MESSAGE ready", "OK", sep="\\r\\n")
    elif word == "RESTART":
        print("UNKNOWN")
    elif word in ("BEGIN", "TURN", "DONE"):
        {move}
"""


def scripted(tmp_path, move):
    script = tmp_path / "engine.py"
    script.write_text(SCRIPT.format(pids=str(tmp_path / "pids"), move=move))
    return f"gomocup:exec {shlex.join([sys.executable, str(script)])}"


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as stat:  # noqa: PTH123
            return stat.read().rsplit(")", 1)[1].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("os._exit(3)", "exited with status 3"),
        ("time.sleep(600)", "ran out of time"),
        ("while True: print('MESSAGE thinking')", "ran out of time"),
        ("print('0,0')", "0,0 is taken"),
        ("print('9,0')", "off the board"),
        ("print('ERROR no')", "'ERROR no'"),
    ],
)
def test_a_faulty_engine_forfeits_and_leaves_no_process(tmp_path, move, reason):
    limits = ["--time", 20, "--margin", 1000, "--concurrency", 2]
    players = ["engine", scripted(tmp_path, move)]
    result = ask("match", *players, "--game", "gomoku:9", "--games", 2, "--list", *limits)
    assert (result["wins"], result["forfeits"], result["conduct_b"]["forfeits"]) == (2, 2, 2)
    assert all(reason in game["outcome"]["reason"] for game in result["records"])
    # A process that has been killed ends only when it next gets a core.
    wait_until(lambda: not any(map(is_running, (tmp_path / "pids").read_text().split())))


def test_a_forbidden_move_forfeits(tmp_path):
    position = ["--game", "renju", "--moves", "f8 a1 g8 a3 h6 a5 h7 a7"]
    assert "two open threes" in refusal(
        "best", "--player", scripted(tmp_path, "print('7,7')"), *position
    )


def test_an_outside_engine_may_pass_in_renju_alone(tmp_path):
    command = ["best", "--player", scripted(tmp_path, "print('-1,-1')"), "--moves", "h8 h9 j10"]
    assert ask(*command, "--game", "renju")["move"] == "pass"
    assert "-1,-1" in refusal(*command, "--game", "gomoku")


def test_a_command_that_is_not_there_is_bad_input():
    done = run("match", "engine", "gomocup:/no/such/engine", "--game", "gomoku")
    assert (done.returncode, "cannot run" in done.stderr) == (2, True)


@pytest.mark.parametrize("game", ["standard:9x7", "renju"])
def test_our_own_engine_plays_through_the_protocol_on_a_clock(game):
    options = ["--option-a", "max_node=500", "--clock", "100+1", "--games", 2]
    result = ask("match", OURS, "random", "--game", game, *options)
    assert (result["forfeits"], result["losses"]) == (0, 0)


def test_swap2_gives_each_player_the_side_that_it_chose():
    options = ["--option-a", "max_node=3000", "--option-b", "nodes=3000", "--time", 60_000]
    result = ask(
        "match", OURS, "engine", "--game", "gomoku", "--swap2", "--games", 2, "--list", *options
    )
    assert result["forfeits"] == 0
    assert all(3 <= len(game["opening"]) <= 6 for game in result["records"])


def test_each_opening_is_played_with_both_colours(tmp_path):
    (tmp_path / "openings").write_text("\ufeff# two of them\r\nE5d4\r\n\r\n0,0, 1,0, -4,4\r\n")
    games = ask(*MATCH, "--games", 4, "--list", "--openings", tmp_path / "openings")["records"]
    assert [(" ".join(game["opening"]), game["a_side"]) for game in games] == [
        ("e5 d4", "first"),
        ("e5 d4", "second"),
        ("e5 f5 a1", "second"),
        ("e5 f5 a1", "first"),
    ]


def games_of(result):
    return sorted((game["number"], game["moves"], game["result"]) for game in result["records"])


def test_games_do_not_depend_on_the_concurrency():
    alone, together = (ask(*MATCH, "--games", 8, "--list", "--concurrency", n) for n in (1, 3))
    assert games_of(alone) == games_of(together)
    assert len({tuple(moves) for _, moves, _ in games_of(alone)}) > 2


@pytest.mark.parametrize("name", ["games.sgf", "games.jsonl"])
def test_a_match_resumes_from_a_file_whose_last_game_is_torn(tmp_path, name):
    out = tmp_path / name
    whole = ask(*MATCH, "--games", 6, "--list")
    ask(*MATCH, "--games", 4, "--out", out)
    kept = out.read_bytes()
    out.write_bytes(kept[:-9])
    assert games_of(ask(*MATCH, "--games", 6, "--list", "--out", out)) == games_of(whole)
    assert out.read_bytes().startswith(kept[: len(kept) // 2])
    assert ask("convert", out, tmp_path / "all.json")["games"] == 6


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_match_loses_no_finished_game(tmp_path, how):
    out = tmp_path / "games.jsonl"
    command = [PROGRAM, *map(str, MATCH), "--games", "100000", "--concurrency", "2", "--out", out]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not out.exists() or out.read_text().count("\n") < 3:
            assert process.poll() is None
            time.sleep(0.01)
        os.kill(process.pid, how)
    before = out.read_text()
    total = max(int(json.loads(line)["tags"]["round"]) for line in before.split("\n")[:-1]) + 3
    result = ask(*MATCH, "--games", total, "--out", out)
    assert result["wins"] + result["draws"] + result["losses"] == total
    assert out.read_text().startswith(before[: before.rindex("\n")])
    assert out.read_text().count("\n") == total


def test_a_file_of_anything_else_is_left_alone(tmp_path):
    out = tmp_path / "games.jsonl"
    ask(*MATCH, "--games", 2, "--out", out)
    for content in (out.read_text(), "my notes", "h8 i9\n"):
        out.write_text(content)
        assert "left as it was" in refusal("match", "random", "random", "--out", out)
        assert out.read_text() == content


def test_a_sequential_test_ends_the_match():
    strong = ask("match", "perfect", "random", "--sprt", "0,50", "--seed", 1)
    assert strong["sprt"]["accepted"] == 1
    assert strong["games"] < 100
    assert ask("match", "perfect", "perfect", "--sprt", "--concurrency", 2)["sprt"]["accepted"] == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--clock soon", "--clock"),
        ("--sprt 10,0", "the lower first"),
        ("--option-a speed=9", "no option 'speed'"),
        ("--option-a nodes", "NAME=VALUE"),
        ("--option-b nodes=9", "no engine"),
        ("--swap2", "Swap2 is for"),
    ],
)
def test_bad_options_are_refused(options, cause):
    assert cause in refusal("match", "engine", "random", *options.split())


def test_self_play_repeats_and_resumes(tmp_path):
    options = ["--game", "gomoku:9", "--nodes", 300, "--shard-games", 3, "--seed", 7]
    ask("selfplay", *options, "--games", 3, "--out", tmp_path / "a")
    resumed = ask("selfplay", *options, "--games", 6, "--out", tmp_path / "a")
    assert resumed == ask(
        "selfplay", *options, "--games", 6, "--out", tmp_path / "b", "--concurrency", 2
    )
    shard = tmp_path / "a" / "000001.shard"
    assert shard.read_bytes() == (tmp_path / "b" / "000001.shard").read_bytes()
    assert ask("show", "--record", shard, "--index", 3)["outcome"] is not None
    assert "another folder" in refusal("selfplay", "--out", tmp_path / "a")
    shard.write_bytes(shard.read_bytes()[:-9] + b"damaged!!")
    assert "damaged" in refusal("show", "--record", shard)


def first_shard_in(folder):
    return list(map(json.loads, text("convert", folder / "000000.shard", "-").splitlines()))


def test_self_play_opens_xiangqi_in_many_ways_and_mostly_as_players_do(tmp_path):
    options = ["--game", "xiangqi", "--nodes", 1, "--max-plies", 4, "--games", 60]
    ask("selfplay", *options, "--out", tmp_path)
    games = first_shard_in(tmp_path)
    assert len({tuple(game["moves"]) for game in games}) == 60
    # Central cannons, horses, elephants and the horses' soldiers: 8 of the 44 first moves.
    # Random openings would have 11 of them, give or take 3.
    usual = {"h2e2", "b2e2", "h0g2", "b0c2", "c0e2", "g0e2", "c3c4", "g3g4"}
    assert sum(game["moves"][0] in usual for game in games) > 23


def test_self_play_leaves_a_game_that_is_decided_or_long(tmp_path):
    options = ["--game", "xiangqi", "--nodes", 100, "--games", 12, "--out", tmp_path]
    ask("selfplay", *options, "--resign", 400, "--max-plies", 40)
    games = first_shard_in(tmp_path)
    lengths = {"draw": [], "first": [], "second": []}
    for game in games:
        lengths[game["tags"]["result"]].append(len(game["moves"]))
    assert max(lengths["draw"]) == 40
    assert min(lengths["first"] + lengths["second"]) < 40
    assert "another folder" in refusal("selfplay", *options, "--resign", 400, "--max-plies", 41)
    assert "--max-plies" in refusal("selfplay", *options, "--max-plies", 0)


@pytest.mark.parametrize("shard_games", [1, 100_000])
def test_self_play_has_one_time_limit_for_all_its_shards(tmp_path, shard_games):
    games = ["--games", 10**9, "--shard-games", shard_games, "--nodes", 1]
    done = run("selfplay", "--game", "gomoku:9", *games, "--time", 300, "--out", tmp_path)
    assert done.returncode == 3
    assert "300 ms ran out" in done.stderr


def test_self_play_stops_on_ctrl_c_however_short_its_shards(tmp_path):
    games = ["--games", "1000000000", "--shard-games", "1", "--nodes", "1"]
    command = [PROGRAM, "selfplay", "--game", "gomoku:9", *games, "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until((tmp_path / "000001.shard").exists)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
        finally:
            process.kill()
