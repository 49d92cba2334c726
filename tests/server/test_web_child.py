"""`--web`: the server keeps `donka-web` running, and can do without it."""

import re
from contextlib import suppress

import pytest
import trio

from donka_server.net import web_child
from tests.support.servers import ServerProcess

DIES_ONCE = """
import json, sys
print(json.dumps({"port": 7999}), flush=True)
print("started with", *sys.argv[1:], file=sys.stderr, flush=True)
if sys.argv[-1].endswith(":7999"):
    sys.stdin.read()
    open("ended", "w").close()
"""


@pytest.fixture
def runs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(web_child, "_RESTART_AFTER", 0)
    monkeypatch.setattr(web_child, "MODULE", "in_place_of_web")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "in_place_of_web.py").write_text


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("import a_missing_library", "No module named 'a_missing_library'"),
        ("""print('{"error": "port 7653 is\\\\nblocked"}')""", "blocked"),
        ("print('nonsense')", "did not answer"),
    ],
)
async def test_a_failure_to_start_is_one_line(runs, program, cause):
    runs(program)
    async with trio.open_nursery() as nursery:
        report = await nursery.start(web_child.keep_web_running, 7000, None, None)
    assert cause in report.error and report.error.isprintable()


async def test_it_is_started_again_on_its_port_and_ends_with_the_server(runs, caplog, tmp_path):
    caplog.set_level("INFO")
    runs(DIES_ONCE)
    async with trio.open_nursery() as nursery:
        report = await nursery.start(web_child.keep_web_running, 7000, "::1", None)
        with trio.fail_after(60):
            while "started with 127.0.0.1:7000 --listen=[::1]:7999" not in caplog.text:
                await trio.sleep(0.01)
        nursery.cancel_scope.cancel()
    assert report.port == 7999
    assert (tmp_path / "ended").exists()


async def test_the_server_prints_an_address_that_serves_the_page_until_it_is_killed(tmp_path):
    with ServerProcess(tmp_path / "data", "--web", "--encrypted-only") as server:
        said = ""
        while "Ctrl-C" not in said:
            said += (line := server.process.stdout.readline())
            assert line, said
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", said)[1])
        async with await trio.open_tcp_stream("127.0.0.1", port) as browser:
            await browser.send_all(f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
            assert (await browser.receive_some()).startswith(b"HTTP/1.1 200")
        async with await trio.open_tcp_stream("127.0.0.1", port) as idler:
            server.process.kill()
            with trio.fail_after(60), suppress(trio.BrokenResourceError):
                assert await idler.receive_some() == b""
