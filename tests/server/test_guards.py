"""What the server refuses, and its limits."""

import contextlib
import json
import re
import select
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from program import unsanitized
from serving import JSON, serving

ENDLESS = {"game": "xiangqi"}
UNSOLVABLE = {"game": "mnk:8,8,5"}


def status_of(server, method="POST", path="/api/1/about", body="{}", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    with server.send(method, path, body, {**JSON, **named}) as response:
        if response.status != 200:
            assert json.load(response)["error"]["kind"] == "refused"
        return response.status


def test_only_its_own_host_and_origin_are_answered(server):
    own = f"localhost:{server.port}"
    assert status_of(server, Host=own, Origin=f"http://{own}") == 200
    for host in ["", "site.example", f"localhost.example:{server.port}", "127.0.0.1.example"]:
        assert status_of(server, Host=host) == 403
        assert status_of(server, "GET", "/", None, Host=host) == 403
    for origin in ["null", "http://site.example", "http://localhost:1", f"https://{own}"]:
        assert status_of(server, Host=own, Origin=origin) == 403


def test_the_body_of_a_refused_request_is_not_taken_for_another(server):
    inner = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
    outer = (
        f"POST /api/1/about HTTP/1.1\r\nHost: site.example\r\nContent-Length: {len(inner)}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(outer.encode())
        received = connection.recv(65536)
        with contextlib.suppress(ConnectionError):
            connection.sendall(inner.encode())
            while more := connection.recv(65536):
                received += more
    assert received.startswith(b"HTTP/1.1 403")
    assert received.count(b"HTTP/1.1") == 1


def test_only_the_pages_own_files_are_served(server):
    with server.send("GET", "/", headers={"Accept-Encoding": "br", "Range": "bytes=9-"}) as page:
        assert page.read().startswith(b"<!doctype html>")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    for path in ["/../README.md", "/%2e%2e/package.json", "/lib", "/api/2/about", "/api/1/engine"]:
        assert status_of(server, "GET", path, None) == 404
    assert status_of(server, "GET", "/api/1/about", None) == 405
    assert status_of(server, "PUT", "/main.js", None) == 405


def test_a_body_is_refused_before_it_is_read(server):
    limits = server.ask("about")["limits"]
    assert status_of(server, Content_Type="text/plain") == 415
    assert status_of(server, Content_Encoding="gzip") == 415
    assert status_of(server, body=None, Transfer_Encoding="chunked") == 411
    for length in [limits["request_bytes"] + 1, 10**30]:
        assert status_of(server, body=None, Content_Length=str(length)) == 413
    upload = {
        "Content_Type": "application/octet-stream",
        "Content_Length": str(limits["upload_bytes"] + 1),
    }
    assert status_of(server, path="/api/1/upload", body=None, **upload) == 413


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "not JSON"),
        (b'{"game": "\xff"}', "not JSON"),
        ("[]", "takes a JSON object"),
        ("[" * 100_000, "nests deeper"),
        (json.dumps(dict.fromkeys(range(50_000), 0)), "more than 4000 values"),
        (json.dumps({"moves": ["4"] * 2001}), "limit of 2000 moves"),
        ('{"moves": "4"}', "moves must be a list"),
        ('{"game": 3}', "game must be a string"),
        ('{"time_ms": -1}', "time_ms must be a whole number"),
        ('{"time_ms": 18446744073709551615}', "time_ms must be a whole number"),
        ('{"squares": "xo"}', "has 9 squares"),
        ('{"options": {"weights": "net.bin"}}', "no key"),
        ('{"player": {"upload": "1", "path": "q.csv"}}', "no key"),
    ],
    ids=range(13),
)
def test_a_bad_request_gets_its_cause(server, body, cause):
    with server.send("POST", "/api/1/move", body, JSON) as response:
        error = json.load(response)["error"]
    assert error["kind"] == "input"
    assert cause in error["message"]


def test_no_request_starts_a_program_or_opens_a_path(server, tmp_path):
    policy, record, mark = tmp_path / "policy.csv", tmp_path / "game.txt", tmp_path / "started"
    policy.write_text("board,move\n.........,4\n")
    record.write_text("h8i9\n")
    programs = [f"{kind}:touch {mark}" for kind in ("cmd", "CMD", " cmd", "gomocup", "uci", "ucci")]
    for player in [*programs, f"file:{policy}", f"proof:{policy}"]:
        for call, key in [
            ("move", "player"),
            ("grade", "player"),
            ("grade", "opponent"),
            ("expect", "opponent"),
        ]:
            assert "cannot use the player" in server.error(call, **{key: player})
    assert not mark.exists()
    assert "level" in server.error("move", player=f"engine:weights={policy}")
    assert server.error("grade", "upload", player={"upload": str(policy)})
    assert server.error("read", "upload", upload=str(record))
    assert server.ask("read", text="h7", name=str(record))["record"]["moves"] == ["h7"]


def test_old_uploads_make_way(server):
    kept, dropped = server.upload(b"h8"), server.upload(b"h9")
    for number in range(64):
        server.upload(str(number).encode())
        assert server.ask("read", upload=kept)["texts"] == ["h8"]
    assert "send the file again" in server.error("read", "upload", upload=dropped)
    assert "limit of" in server.error("read", upload=server.upload(b" " * (2**23 + 1)))


@pytest.mark.parametrize(
    ("call", "question"),
    [
        ("lines", ENDLESS),
        ("move", {**ENDLESS, "time_ms": 300_000}),
        ("review", {**ENDLESS, "moves": ["h2e2"], "time_ms": 300_000}),
        ("expect", {"game": "mnk:4,4,4", "opponent": "alphabeta:12"}),
        ("grade", {"game": "mnk:4,4,4", "player": "minimax:12"}),
    ],
)
def test_a_search_stops_when_its_client_leaves(server, call, question):
    with server.start(call, **question) as response:
        assert "error" not in json.loads(response.readline())
        assert server.ask("about")["searches"] == 1
        assert server.ask("solve")["result"] == "draw"
    server.wait_for_searches(0)


def test_a_new_search_takes_the_place_of_the_oldest_open_ended_one(server):
    with contextlib.ExitStack() as stack:
        responses = []
        for call in ["move", "lines", "lines", "lines"]:
            responses.append(stack.enter_context(server.start(call, **ENDLESS, time_ms=300_000)))
            responses[-1].readline()
        assert server.ask("solve")["result"] == "draw"
        assert json.loads(responses[1].readlines()[-1])["result"]["lines"]
        server.wait_for_searches(3)
    server.wait_for_searches(0)


def test_time_and_memory_have_limits():
    with serving("--time", "200") as hurried:
        assert "200 ms" in hurried.error("solve", "time", **UNSOLVABLE)
        assert "200 ms" in hurried.error("solve", "time", **UNSOLVABLE, time_ms=300_000)
        assert hurried.ask("move", **ENDLESS, time_ms=300_000)["move"]
    with serving("--memory", "4") as cramped:
        assert "1 M" in cramped.error("solve", "memory", **UNSOLVABLE)
        assert cramped.ask("move", **ENDLESS, time_ms=10)["move"]


@unsanitized
def test_uploads_keep_to_their_memory_as_they_arrive():
    with serving() as server, ThreadPoolExecutor(12) as pool:
        ids = set(pool.map(lambda number: server.upload(bytes([number]) * (31 << 20)), range(12)))
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        assert len(ids) == 12
        assert int(re.search(r"VmHWM:\s+(\d+)", status)[1]) <= (128 + 32) << 10


def test_stalled_requests_keep_no_other_waiting(server):
    with contextlib.ExitStack() as stack:
        stalled = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            for _ in range(60)
        ]
        for connection in stalled:
            connection.sendall(b"POST /api/1/about HTTP/1.1\r\nHost: 127.0.0.1\r\n")
        assert server.ask("about")["interface"] == 1
        # The answer did not wait for any of them to be given up.
        assert select.select(stalled, [], [], 0)[0] == []
