"""The data file: what it refuses, what it survives, and that old ones still open."""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import PureWindowsPath

import pytest
import trio

from donka_protocol.errors import Refusal
from donka_server.storage import database
from donka_server.storage.database import StoreError
from donka_server.storage.games import Part
from donka_server.storage.store import Store
from tests.support.peer import in_phase, play_together
from tests.support.positions import MOON
from tests.support.servers import ServerProcess


def run_sql(folder, *statements):
    with closing(sqlite3.connect(folder / "donka.db", isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def overwrite(folder, offset, data):
    with (folder / "donka.db").open("r+b") as file:
        file.seek(offset)
        file.write(data)


def replace_with_foreign(folder):
    (folder / "donka.db").unlink()
    run_sql(folder, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: run_sql(folder, "PRAGMA user_version = 9"), r"newer Donka \(format 9\)"),
        (lambda folder: overwrite(folder, 0, b"not a database"), "damaged"),
        (lambda folder: run_sql(folder, "DELETE FROM server"), "damaged"),
        (replace_with_foreign, "not Donka's"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_untouched(tmp_path, spoil, cause):
    Store(tmp_path).close()
    spoil(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=cause):
        Store(tmp_path)
    assert contents(tmp_path) == before


def test_a_file_on_a_network_share_has_a_uri_that_sqlite_takes(tmp_path):
    share = PureWindowsPath(r"\\nas.invalid\my games\donka.db")
    assert database.as_uri(share) == "file:////nas.invalid/my%20games/donka.db"
    assert database.as_uri(PureWindowsPath(r"C:\donka.db")) == "file:///C:/donka.db"


def test_an_unknown_error_is_quoted_and_not_called_damage(tmp_path, monkeypatch):
    Store(tmp_path).close()
    monkeypatch.setattr(database, "as_uri", lambda path: "file://nas.invalid/donka.db")
    with pytest.raises(StoreError, match=r"cannot open .*donka\.db: invalid uri authority"):
        Store(tmp_path)


def test_a_start_on_a_full_disk_says_so(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def with_no_room(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA max_page_count = 2")
        return db

    monkeypatch.setattr(sqlite3, "connect", with_no_room)
    with pytest.raises(StoreError, match="the disk is full"):
        Store(tmp_path)
    monkeypatch.undo()
    Store(tmp_path).close()


def test_a_checkpoint_reaches_the_disk_on_macos(tmp_path):
    with closing(database.open_database(tmp_path)) as db:
        assert db.execute("PRAGMA checkpoint_fullfsync").fetchone() == (1,)


def test_a_newer_file_is_left_untouched_after_a_crash_too(tmp_path, monkeypatch):
    with ServerProcess(tmp_path / "data") as server:
        server.stop(kill=True)
    monkeypatch.setattr(database, "FORMAT_VERSION", 0)
    before = contents(server.folder)
    assert "donka.db-wal" in before
    with pytest.raises(StoreError, match="newer"):
        Store(server.folder)
    assert before.items() <= contents(server.folder).items()


def test_a_file_in_use_is_refused_and_left_untouched(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        before = contents(server.folder)
        with pytest.raises(StoreError, match="in use by another server"):
            Store(server.folder)
        assert contents(server.folder) == before


def test_any_folder_name_will_do(tmp_path):
    folder = tmp_path / ("игри #1 %20" + "?mode=ro" * (sys.platform != "win32"))
    with closing(Store(folder)) as first:
        earlier = first.tick()
    with closing(Store(folder)) as second:
        assert second.server_id == first.server_id
        assert second.tick() > earlier


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET entries = 'garbage' WHERE game = '{game}' AND part = 1",
        "UPDATE log SET time = CAST(x'ff00' AS TEXT) WHERE game = '{game}' AND part = 1",
        "DELETE FROM log WHERE game = '{game}' AND part = 0",
        "DELETE FROM log WHERE game = '{game}'",
        "UPDATE tables SET saved = '[]' WHERE game = '{game}'",
    ],
)
async def test_one_unreadable_game_does_not_keep_the_others_from_loading(serve, damage, caplog):
    server = await serve()
    (ana,) = await server.table()
    bo = await server.player("Bo")
    await bo.do("create")
    await bo.do("start")
    await play_together([ana, bo], in_phase("scored"))
    await server.stop()
    run_sql(server.folder, damage.format(game=ana.view["game"]))
    await server.start()
    assert (await server.again(bo)).view["scores"] == bo.view["scores"]
    assert (await server.again(ana)).lobby["total"] == 1
    assert "unreadable" in caplog.text or "cannot read all of" in caplog.text


async def test_on_a_full_disk_moves_are_refused_and_the_table_stays_true(serve, autojump_clock):
    server = await serve(pace=1, deals=[MOON])
    ana, bo = await server.table(2, rules={"passing": False})
    await ana.move()
    await bo.move()
    before = bo.view
    db = server.store._db
    db.execute("PRAGMA query_only = ON")
    await trio.sleep(20)
    told = {"stalled": "storage_failed", "seq": bo.view["seq"]}
    assert bo.view == before | told, "a bot's move that was not stored is not told"
    db.execute("PRAGMA query_only = OFF")
    await ana.until(lambda: ana.view["tricks"])

    before = ana.view
    db.execute("PRAGMA query_only = ON")
    for request in [ana.next_request(), {"type": "leave"}, {"type": "last_deal"}]:
        (error,) = await ana.ask(**request)
        assert (error["code"], error["fatal"]) == ("storage_failed", False)
    await bo.close()
    bo = await server.again(bo)
    assert await (await server.connect()).refused("hello", protocol=1, name="C") == "storage_failed"
    await ana.sync()
    assert ana.view | {"seq": 0} == before | {"seq": 0}

    db.execute("PRAGMA query_only = OFF")
    await play_together([ana, bo], in_phase("scored"))
    await server.restart()
    assert (await server.again(ana)).view["tricks"] == ana.view["tricks"]


async def test_a_table_is_told_when_the_disk_fills_on_a_bots_turn(serve, autojump_clock):
    server = await serve(pace=1)
    (ana,) = await server.table()
    await ana.do("stand_in", seat=0)
    server.store._db.execute("PRAGMA max_page_count = 1")  # that is, no more than it has
    with suppress(Refusal):
        for number in range(1000):
            server.store.rows.put(Part("filler", number, 0, 0, ()))
    await ana.until(lambda: ana.view["stalled"])
    await trio.sleep(60)
    assert (ana.view["stalled"], ana.events.count({"type": "stalled"})) == ("disk_full", 1)
    ana = await server.again(ana)
    assert ana.view["stalled"] == "disk_full"
    server.store._db.execute("PRAGMA max_page_count = 100000")
    await ana.until(lambda: ana.view["phase"] == "scored")
    assert ana.view["stalled"] is None


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")
async def test_a_file_that_really_cannot_grow_loses_nothing(tmp_path, nursery):
    import resource

    with ServerProcess(tmp_path / "data", nursery=nursery) as server:
        peers = await server.table(4)
        unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        size = (server.folder / "donka.db-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 6000, unlimited[1]))
        await peers[0].move()
        assert await peers[1].refused(**peers[1].next_request()) == "storage_failed"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        await peers[2].move()
        server.stop(kill=True)
        server.start()
        assert (await server.again(peers[0])).view["waiting_for"] == [1, 3]
