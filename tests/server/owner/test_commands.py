"""The owner's commands, on a running server and on a stopped one."""

import io
import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
import trio

from donka_process.command import CommandError, UsageError
from donka_server.owner.folder import read_password
from donka_server.process import as_owner, flags, launch
from tests.support.peer import in_phase
from tests.support.servers import ServerProcess, command


async def do(data, *words):
    call = flags.parse([*map(str, words), "--data", str(data)])
    return await trio.to_thread.run_sync(as_owner.run, call)


async def refusal(data, *words):
    with pytest.raises(CommandError) as failure:
        await do(data, *words)
    return str(failure.value)


@pytest.fixture
def types(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize("is_running", [True, False], ids=["running", "stopped"])
async def test_each_command_works_and_says_what_it_changed(tmp_path, nursery, is_running):
    data = tmp_path / "data"
    with ServerProcess(data, nursery=nursery) as server:
        ana, bo, cvet = await server.table(3, bots="easy")
        dan = await server.player("Dan")
        await dan.do("create")
        if not is_running:
            server.stop()
        status = await do(data, "status")
        assert ("is running" in status) == (server.address in status) == is_running
        assert "Ana is an admin" in await do(data, "admin", "ana")
        assert "now called Боян" in await do(data, "rename", "Bo", "Боян")
        assert "under a new name" in await do(data, "ban", "Cvet")
        assert "Боян now has" in await do(data, "merge", "Dan", "Боян")
        listed = await do(data, "players")
        assert re.search("^Ana .*admin", listed, re.M) and re.search("^Cvet .*banned", listed, re.M)
        assert "Dan" not in listed and ("connected" in listed) == is_running
        assert "'Nobody'" in await refusal(data, "ban", "Nobody")
        assert await refusal(data, "rename", "Ana", "Боян")
        if is_running:
            await cvet.closed()
        else:
            server.start()
        peer = await server.connect()
        assert await peer.refused("hello", protocol=1, token=cvet.token) == "banned"
        assert (await server.player(None, token=dan.token)).id == bo.id
        if not is_running:
            server.stop()
        await do(data, "unban", "Cvet")
        await do(data, "unadmin", "Ana")
        await do(data, "forget", "Боян")
        assert not re.search("banned|admin|Боян", await do(data, "players"))
        if not is_running:
            server.start()
        assert (await server.again(cvet)).id == cvet.id
        assert (await server.again(ana)).view["phase"] == "passing"


async def test_a_game_moves_to_another_machine_with_its_key_tokens_and_password(
    tmp_path, nursery, types
):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "копие.zip"
    with ServerProcess(old, nursery=nursery) as server:
        (ana,) = await server.table(bots="easy")
        await ana.play_until(lambda view: in_phase("playing")(view) and ana.is_due)

        phone = await server.connect(tls=True)
        certificate = phone.stream.getpeercert(True)
        code = (await phone.answer("claim", protocol=1, name="Ana"))["code"]
        assert await refusal(old, "allow", "nonsense")
        assert "Ana" in await do(old, "allow", code[:3], code[3:])
        await phone.until(lambda: phone.view)

        types("сезам\n".encode())
        await do(old, "password")
        late = await server.connect()
        assert await late.refused("hello", protocol=1, name="Bo") == "wrong_password"
        assert late.frames[0]["password"]
        await do(old, "backup", backup)
        assert "stop it" in await refusal(old, "restore", backup)
        server.stop(kill=True)
    assert "is stopped" in await do(old, "status")
    assert not any("сезам".encode() in path.read_bytes() for path in old.glob("*.*"))

    await do(new, "restore", backup)
    with ServerProcess(new, nursery=nursery) as server:
        peer = await server.connect(tls=True)
        assert peer.stream.getpeercert(True) == certificate
        await peer.hello("Ana", token=phone.token, password="сезам")
        assert peer.frames[0]["password"] and peer.view["hand"] == ana.view["hand"]
        await peer.move()
        types(b"")
        await do(new, "password")
        await server.player("Bo")


@pytest.mark.parametrize("answer", ["", "y"])
async def test_at_a_terminal_merge_and_forget_say_what_they_will_do_and_ask(
    tmp_path, monkeypatch, answer
):
    with launch.open_data(tmp_path) as store:
        for name in ("Ana", "Anna", "Bo"):
            store.players.add(name)
    await do(tmp_path, "admin", "Anna")
    (tmp_path / "server.log").write_text("'Bo' has gone")
    asked = []
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", lambda question: asked.append(question) or answer)
    for words in [("merge", "Ana", "Anna"), ("forget", "Bo")]:
        await (do if answer else refusal)(tmp_path, *words)
    assert "the devices of Ana become an admin's" in asked[0] and "for good" in asked[1]
    assert len((await do(tmp_path, "players")).splitlines()) == (2 if answer else 4)
    assert bool(answer) == any(tmp_path.glob("backups/before-merge-*.zip"))
    assert bool(answer) == ("Bo" not in (tmp_path / "server.log").read_text())


async def test_the_channel_obeys_only_the_secret_in_its_private_file(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        path = server.folder / "owner.json"
        assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
        way_in = json.loads(path.read_text())
        for secret, is_answered in [
            ("", False),
            ("ж", False),
            (5, False),
            (way_in["secret"], True),
        ]:
            async with await trio.open_tcp_stream("127.0.0.1", way_in["port"]) as stream:
                await stream.send_all(json.dumps({"secret": secret, "words": ["status"]}).encode())
                await stream.send_eof()
                assert bool(await stream.receive_some()) == is_answered


@pytest.mark.skipif(sys.platform == "win32", reason="Unix's users")
async def test_nobody_but_the_datas_owner_may_run_a_command(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert "sudo -u" in await refusal(tmp_path, "password")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_password_is_read_however_its_file_was_saved(tmp_path, types, encoding):
    types("две думи\r\n".encode(encoding))
    await do(tmp_path, "password")
    assert read_password(tmp_path).matches("две думи")


@pytest.mark.parametrize(
    "typed", [b"one\ntwo\n", b"x" * 501, b"word \r\n", "сезам".encode("cp1251")]
)
async def test_a_password_that_nobody_could_type_is_refused(tmp_path, types, typed):
    types(typed)
    assert "password" in await refusal(tmp_path, "password")
    assert read_password(tmp_path) is None


def test_the_command_line(tmp_path, capsys):
    for words in (["--data", str(tmp_path), "ban", "Bo"], ["ban", "Bo", "--data", str(tmp_path)]):
        assert flags.parse(words) == flags.Call(("ban", "Bo"), tmp_path)
    assert flags.parse(["--name", "status"]).name == "status"
    with pytest.raises(UsageError, match="INTO"):
        flags.parse(["merge", "Ana"])
    with pytest.raises(SystemExit):
        flags.parse(["--help"])
    assert re.search("--encrypted-only.*merge FROM INTO", capsys.readouterr().out, re.DOTALL)

    line = [command("donka-server"), "players", "--data", tmp_path / "none"]
    ended = subprocess.run(line, capture_output=True, text=True)
    assert ended.returncode == 1 and "no server has kept data" in ended.stderr
    assert not (tmp_path / "none").exists()
