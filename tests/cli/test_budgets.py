import json
import resource
import signal
import subprocess
import sys

import pytest
from program import PROGRAM, run, unsanitized

ENDLESS = ["--game", "mnk:8,8,5", "--json"]


@pytest.mark.parametrize("command", ["solve", "expect", "count"])
@pytest.mark.parametrize(("option", "limit"), [("--time", "time"), ("--memory", "memory")])
def test_past_its_budget_a_command_exits_3(command, option, limit):
    done = run(command, *ENDLESS, option, 2)
    assert done.returncode == 3
    answer = json.loads(done.stdout)
    assert (answer["result"], answer["limit"]) == ("unknown", limit)
    assert limit in done.stderr


@unsanitized
@pytest.mark.parametrize("command", ["solve", "expect", "count"])
def test_memory_stays_near_the_budget(command):
    # A small parent, as a child's peak starts from its parent's size.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    arguments = [sys.executable, "-c", measure, PROGRAM, command, *ENDLESS, "--memory", "48"]
    assert 24 < int(subprocess.check_output(arguments)) / 1024 < 48 + 12


@unsanitized
def test_a_refusal_by_the_system_is_not_a_crash():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

    done = run("expect", "--game", "mnk:5,5,4", "--json", preexec_fn=limit)
    assert (done.returncode, json.loads(done.stdout)["limit"]) == (3, "memory")


def test_self_play_shows_its_tally_before_the_first_shard(tmp_path):
    command = [PROGRAM, "selfplay", "--out", tmp_path, "--nodes", str(10**12)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "0 shards, 0 games, 0 positions" in process.stderr.readline()
        finally:
            process.kill()


@pytest.mark.parametrize(
    "arguments", [["solve"], ["best", "--player", "minimax"], ["match", "perfect", "random"]]
)
def test_long_work_shows_progress_and_stops_on_ctrl_c(arguments):
    pipe = subprocess.PIPE
    with subprocess.Popen([PROGRAM, *arguments, *ENDLESS], stdout=pipe, stderr=pipe) as process:
        try:
            assert process.stderr.readline().startswith(b"working: ")
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert json.loads(output)["result"] == "unknown"
