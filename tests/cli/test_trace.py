import json
import resource
import signal
import subprocess

from program import ask, run, text

SEARCH = ["best", "--player", "alphabeta", "--position", "xo.o..x.."]


def walk(node):
    yield node
    for child in node["children"]:
        yield from walk(child)


def test_each_format_holds_the_searched_tree(tmp_path):
    for name in ("tree.json", "tree.txt", "tree.dot"):
        answer = ask(*SEARCH, "--trace", tmp_path / name)
    trace = json.loads((tmp_path / "tree.json").read_text())
    nodes = list(walk(trace["root"]))
    assert (trace["version"], len(nodes)) == (1, answer["nodes"])
    assert (nodes[0]["value"], nodes[0]["alpha"]) == (str(answer["score"]), None)
    cut_offs = sum(bool(node["cut"]) for node in nodes)
    assert cut_offs > 0

    lines = (tmp_path / "tree.txt").read_text().splitlines()[1:]
    assert len(lines) == len(nodes)
    assert lines[1].startswith("  2  xox/o../x..  min")
    assert sum("cut off" in line for line in lines) == cut_offs

    layout = subprocess.check_output(["dot", "-Tplain", tmp_path / "tree.dot"], text=True)
    assert layout.count("\nnode ") == layout.count("\nedge ") + 1 == len(nodes) + cut_offs


def test_expectimax_traces_chance_nodes():
    trace = text("best", "--player", "expectimax", "--position", "xo.ooxx..", "--trace", "-")
    assert "  7  xo./oox/xx.  chance = 1/2" in trace


def test_a_failure_leaves_the_old_file(tmp_path):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    path = tmp_path / "tree.txt"
    path.write_text("kept")
    assert run("best", "--player", "minimax", "--trace", path, "--memory", 1).returncode == 3
    done = run(*SEARCH, "--trace", path, preexec_fn=small_disk)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)
    assert path.read_text() == "kept"
    assert list(tmp_path.iterdir()) == [path]
