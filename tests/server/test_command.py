"""`donka-server` and the client's child, as processes."""

import json
import logging
import os
import signal
import socket
import subprocess
import sys
from itertools import chain, repeat
from unittest.mock import Mock

import pytest
import trio

from donka_server import cli, flags, pbn
from donka_server.logs import logging_to
from donka_server.net import announce
from tests.support.peer import Peer, in_phase
from tests.support.positions import MOON
from tests.support.servers import ServerProcess, command

SAFE = ["--host", "127.0.0.1", "--no-announce"]


def failure(tmp_path, *flags):
    done = subprocess.run(
        [command("donka-server"), *SAFE, "--port", "0", "--data", "data", *flags],
        capture_output=True,
        text=True,
        timeout=60,
        cwd=tmp_path,
    )
    assert done.returncode != 0 and not done.stdout
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "70000"], "--port: '70000' is not a number from 0 to 65535"),
        (["--port", "²"], "--port"),
        (["--pace", "-1"], "--pace: '-1' is not a number of seconds"),
        (["--grace", "nan"], "--grace"),
        (["--name", " "], "--name"),
        (["--deals"], "--deals: expected one argument"),
        (["--pass", "x"], "unrecognized arguments: --pass"),
    ],
)
def test_a_bad_flag_is_named(arguments, cause):
    with pytest.raises(flags.UsageError, match=cause):
        flags.parse(arguments)


def test_each_failure_to_start_is_one_line(tmp_path):
    (tmp_path / "deals.txt").write_text(f"{pbn.write_deal(MOON)}\nN:AKQ\n")
    assert "--colour" in failure(tmp_path, "--colour")
    assert "deals.txt: line 2" in failure(tmp_path, "--deals", "deals.txt")
    assert "cannot keep data in deals.txt" in failure(tmp_path, "--data", "deals.txt")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in failure(tmp_path, "--port", str(port))
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_ends_it_cleanly_in_the_middle_of_a_game(tmp_path, nursery, stop):
    (tmp_path / "deals.pbn").write_text(pbn.write_deal(MOON), encoding="utf-16")
    flags = ["--deals", tmp_path / "deals.pbn", "--name", "Офис"]
    with ServerProcess(tmp_path / "data", *flags, nursery=nursery) as server:
        (ana,) = await server.table(bots="hard")
        assert (ana.frames[0]["name"], ana.view["hand"]) == ("Офис", list(MOON[0]))
        await ana.play_until(in_phase("playing"))
        server.process.send_signal(stop)
        await ana.closed()
        assert server.process.wait(timeout=30) == 0
    log = server.log.read_text().splitlines()
    assert log[-1].endswith("every game is saved")
    assert all(line.startswith("20") for line in log)
    assert [path.name for path in server.folder.iterdir()] == ["donka.db"]


async def test_it_survives_running_out_of_files(tmp_path, nursery):
    resource = pytest.importorskip("resource")

    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (40, 100))

    with ServerProcess(tmp_path / "data", nursery=nursery, preexec_fn=few_files) as server:
        (ana,) = await server.table()
        crowd = [await server.connect(pings=False) for _ in range(150)]
        await ana.play_until(in_phase("scored"))
        await crowd[-1].closed()
        assert crowd[-1].frames[-1]["code"] == "server_full"
        await crowd[45].hello("Bo")  # beyond the soft limit, which has been raised
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    ("port", "addresses", "typed"),
    [
        (7652, ["192.168.1.5", "10.8.0.2"], "donka-client 192.168.1.5\n"),
        (9000, ["192.168.1.5"], "donka-client 192.168.1.5:9000\n"),
        (9000, ["fd00::5"], 'donka-client "[fd00::5]:9000"\n'),
    ],
)
def test_the_invitation_is_the_exact_command(port, addresses, typed):
    assert typed in cli.invitation(flags.parse([]), port, addresses)


async def test_it_announces_again_when_its_address_changes(monkeypatch):
    found = [["127.0.0.1"], ["10.0.0.5"], ["10.0.0.5"], OSError(), ["10.0.0.9"]]
    said, all_said = [], trio.Event()

    def register(_id, _name, _port, addresses):
        said.append(addresses)
        if addresses == ["10.0.0.9"]:
            trio.from_thread.run_sync(all_said.set)
        return Mock(close=lambda: said.append("withdrawn"))

    monkeypatch.setattr(announce, "_register", register)
    monkeypatch.setattr(announce, "_WATCH_INTERVAL", 0)
    monkeypatch.setattr(
        announce, "reachable_addresses", Mock(side_effect=chain(found, repeat(found[-1])))
    )
    async with trio.open_nursery() as nursery:
        nursery.start_soon(announce.announce, "id", "name", 7652, ["0.0.0.0"])
        await all_said.wait()
        nursery.cancel_scope.cancel()
    assert said == [["10.0.0.5"], "withdrawn", ["10.0.0.9"], "withdrawn"]


def test_any_server_name_fits_one_dns_label():
    label = announce.instance_name("0123456789abcdef", "ж." * 32)
    assert len(label.encode()) <= 63 and "." not in label and label.endswith("(012345)")


def test_an_exception_is_logged_as_one_line_without_its_text(tmp_path):
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    root.handlers.clear()
    with (tmp_path / "log").open("wb") as file, logging_to(file.fileno()):
        try:
            {}["QS"]
        except KeyError:
            logging.getLogger("test").exception("two\nlines")
    root.handlers[:], root.level = handlers, level
    (line,) = (tmp_path / "log").read_text().splitlines()
    assert "KeyError at test_command.py" in line and "QS" not in line


async def test_a_second_child_uses_a_temporary_file_and_both_end_with_their_input(
    tmp_path, nursery
):
    async def start():
        child = await trio.lowlevel.open_process(
            [sys.executable, "-m", "donka_server.child", "--solo", "--data", tmp_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TMPDIR": str(tmp_path)},
        )
        return child, json.loads(await child.stdout.receive_some())

    children = [await start(), await start()]
    assert [report["temporary"] for _, report in children] == [False, True]
    assert "in use" in children[1][1]["notice"]
    for child, report in children:
        await Peer(await trio.open_tcp_stream("127.0.0.1", report["port"]), nursery).hello("Ana")
        await child.stdin.aclose()
        assert await child.wait() == 0
        await child.stdout.aclose()
    assert [path.name for path in tmp_path.iterdir()] == ["solo"]
