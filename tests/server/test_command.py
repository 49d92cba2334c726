"""`donka-server` and the client's child, as processes."""

import errno
import json
import logging
import os
import signal
import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest
import trio

from donka_process.command import UsageError
from donka_server.deals import pbn
from donka_server.net import announce
from donka_server.owner.folder import default_folder
from donka_server.process import cli, flags, launch
from donka_server.process.logs import logging_to
from donka_server.process.server import Config
from tests.support.peer import Peer, in_phase
from tests.support.positions import MOON
from tests.support.servers import ServerProcess, command

SAFE = ["--host", "127.0.0.1", "--no-announce"]
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="Unix signals and file modes")


def invitation(port, addresses, needs_password=False):
    ways = launch.WaysIn(port, addresses, 0, [], None, needs_password)
    return cli.invitation(flags.parse([]), Config(), ways, draws=False)


def failure(tmp_path, *flags):
    done = subprocess.run(
        [command("donka-server"), *SAFE, "--port", "0", "--data", "data", *flags],
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        cwd=tmp_path,
    )
    assert done.returncode != 0 and not done.stdout
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "70000"], "--port: '70000' is not a whole number from 0 to 65535"),
        (["--port", "²"], "--port"),
        (["--port", "7_652"], "--port"),
        (["--port", "+5"], "--port"),
        (["--pace", "-1"], "--pace: '-1' is not a number from 0"),
        (["--grace", "nan"], "--grace"),
        (["--name", " "], "--name"),
        (["--deals"], "--deals: expected one argument"),
        (["--url", "https://games.example/"], "it needs --web"),
        (["--web", "--url", "games"], "--url 'games' is not an address"),
        (["stauts"], "invalid choice: 'stauts'"),
        (["--pass=x"], "unrecognized arguments: --pass"),
    ],
)
def test_a_bad_flag_is_named(arguments, cause):
    with pytest.raises(UsageError, match=cause):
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
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "key.pem").write_text("not a key")
    assert "key.pem is damaged: restore it" in failure(tmp_path)


@needs_unix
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
        assert ana.frames[-1] == {"type": "stopping", "by": None}
        assert server.process.wait(timeout=30) == 0
    log = server.log.read_text("utf-8").splitlines()
    assert log[-1].endswith("every game is saved")
    assert all(line.startswith("20") for line in log)
    left = sorted(path.name for path in server.folder.iterdir())
    assert left == ["backups", "donka.db", "donka.lock", "key.pem"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's limit on open files")
async def test_it_survives_running_out_of_files(tmp_path, nursery):
    import resource

    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (40, 100))

    with ServerProcess(tmp_path / "data", nursery=nursery, preexec_fn=few_files) as server:
        (ana,) = await server.table()
        crowd = [await server.connect(pings=False) for _ in range(150)]
        await ana.play_until(in_phase("scored"))
        await crowd[-1].closed()
        assert crowd[-1].frames[-1]["code"] == "server_full"
        await crowd[45].hello("Bo")  # beyond the soft limit, which has been raised
    assert "Traceback" not in server.log.read_text("utf-8")


@pytest.mark.parametrize(
    ("port", "addresses", "typed"),
    [
        (7652, ["192.168.1.5", "10.8.0.2"], "donka-client 192.168.1.5\n"),
        (9000, ["192.168.1.5"], "donka-client 192.168.1.5:9000\n"),
        (9000, ["fd00::5"], 'donka-client "[fd00::5]:9000"\n'),
        (7652, ["127.0.0.1"], "On this machine only, type:\n\n    donka-client 127.0.0.1\n"),
    ],
)
def test_the_invitation_is_the_exact_command(port, addresses, typed):
    assert typed in invitation(port, addresses)


def test_the_invitation_says_that_a_public_address_needs_a_password():
    assert "donka-server password" in invitation(7652, ["203.0.113.5"])
    assert "donka-server password" not in invitation(7652, ["203.0.113.5"], needs_password=True)
    for at_home in (["192.168.1.5", "203.0.113.5"], ["2001:db8::5"], []):
        assert "password" not in invitation(7652, at_home)


async def test_it_announces_again_after_a_failure_and_when_its_address_changes(monkeypatch):
    addresses, said, is_port_busy = ["10.0.0.5"], [], True

    def register(_id, _name, _port, interfaces, _addresses):
        said.append("busy" if is_port_busy else interfaces)
        if is_port_busy:
            raise OSError(errno.EADDRINUSE, "Address already in use")
        return Mock(close=lambda: said.append("withdrawn"))

    async def until(news):
        with trio.fail_after(60):
            while said[-1:] != [news]:
                await trio.sleep(0.001)

    monkeypatch.setattr(announce, "_register", register)
    monkeypatch.setattr(announce, "WATCH_INTERVAL", 0.001)
    monkeypatch.setattr(announce, "_SETTLING_TIME", 0)
    monkeypatch.setattr(announce, "reachable_addresses", lambda bound, scoped=False: addresses)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(announce.announce, "id", "name", 7652, ["0.0.0.0", "::"])
        await until("busy")
        is_port_busy = False
        await until(["10.0.0.5"])
        addresses = ["127.0.0.1"]
        await until("withdrawn")
        addresses = ["fd00::9"]
        await until(["fd00::9"])
        nursery.cancel_scope.cancel()
    said = [each for each in said if each != "busy"]
    assert said == [["10.0.0.5"], "withdrawn", ["fd00::9"], "withdrawn"]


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


async def start_child(*flags, **environment):
    child = await trio.lowlevel.open_process(
        [sys.executable, "-m", "donka_server.process.child", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | environment,
    )
    return child, json.loads(await child.stdout.receive_some())


async def end_child(child):
    await child.stdin.aclose()
    assert await child.wait() == 0
    await child.stdout.aclose()


async def test_a_second_child_uses_a_temporary_file_and_both_end_with_their_input(
    tmp_path, nursery
):
    children = [
        await start_child("--solo", "--data", tmp_path, TMPDIR=str(tmp_path)) for _ in range(2)
    ]
    assert [bool(report["notice"]) for _, report in children] == [False, True]
    assert "in use" in children[1][1]["notice"]
    for child, report in children:
        await Peer(await trio.open_tcp_stream("127.0.0.1", report["port"]), nursery).hello("Ana")
        await end_child(child)
    assert [path.name for path in tmp_path.iterdir()] == ["solo"]
    assert not (tmp_path / "solo" / "key.pem").exists()


async def test_a_host_has_a_port_of_their_own_and_is_named_when_they_quit(tmp_path, nursery):
    child, report = await start_child(*SAFE, "--port=0", "--name=Мира", "--data", tmp_path)
    ports = report["private_port"], report["port"]
    host, guest = [Peer(await trio.open_tcp_stream("127.0.0.1", each), nursery) for each in ports]
    await host.hello("Мира")
    await guest.hello("Bo")
    assert ports[0] != ports[1] and host.frames[0] == guest.frames[0] and host.frames[0]["tls"]
    await end_child(child)
    await guest.closed()
    assert guest.frames[-1] == {"type": "stopping", "by": "Мира"}


@needs_unix
async def test_data_is_private_whoever_made_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = default_folder()
    await end_child((await start_child("--solo"))[0])
    assert not any(path.stat().st_mode & 0o77 for path in [folder, *folder.rglob("*")])

    folder.chmod(0o755)  # as the first release left it
    (folder / "donka.db").touch()
    (folder / "donka.db").chmod(0o644)
    with ServerProcess(folder):
        assert not any(path.stat().st_mode & 0o77 for path in [folder, *folder.rglob("*")])


async def test_python_files_in_the_working_folder_are_ignored(tmp_path, nursery):
    for name in ("signal", "random", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    with ServerProcess(tmp_path / "data", nursery=nursery, cwd=tmp_path) as server:
        (ana,) = await server.table(hints=True)
        assert (await ana.answer("hint"))["type"] == "hint"
