"""A real data folder is damaged at random. DONKA_SEEDS=500 tries more, and -s shows the figures."""

import os
import random
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest
import trio
import trio.testing

from donka_process.command import CommandError
from donka_protocol import codec
from donka_server.net.key import open_key
from donka_server.owner import backups
from donka_server.process import as_owner, launch
from donka_server.process.flags import Call
from donka_server.storage.database import StoreError
from donka_server.storage.games import UNREADABLE
from donka_server.storage.store import Store
from tests.server.test_old_data import FORMAT_2_TOKENS, WRITTEN_AT
from tests.support.peer import in_phase
from tests.support.servers import local_server

SEEDS = range(int(os.environ.get("DONKA_SEEDS", 6)))
PAGE = 4096
came_through = Counter()


def on_the_mock_clock(function, *arguments):
    return trio.run(function, *arguments, clock=trio.testing.MockClock(autojump_threshold=0))


def do(data, *words):
    return as_owner.run(Call(tuple(map(str, words)), data))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The last release's folder, upgraded, with more games played on it and a backup."""
    folder = tmp_path_factory.mktemp("sound")
    shutil.copy(
        Path(__file__).parent.parent / "fixtures" / "format-2-f3ac928.db", folder / "donka.db"
    )

    async def play():
        async with local_server(folder) as server:
            peer = await server.player(None, token=FORMAT_2_TOKENS["Боян"])
            await peer.do("leave", keep=True)
            for _ in range(25):
                await peer.do("create", rules={"deals": 1}, level=3)
                await peer.do("start")
                await peer.play_until(in_phase("over"))
                await peer.do("leave")
                await trio.sleep(1)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: WRITTEN_AT)
        on_the_mock_clock(play)
        open_key(folder)
        backups.take_own(folder, "daily")
        yield folder
    for case, count in sorted(came_through.items()):
        print(*case, count)


def games_of(folder):
    found = {}
    with launch.open_data(folder) as store:
        for game in store.rows.select(str, "SELECT DISTINCT game FROM log"):
            with suppress(*UNREADABLE):
                found[game] = store.games.entries(game)
    return found


def zero_a_page(folder, randomness):
    with (folder / "donka.db").open("r+b") as file:
        file.seek(PAGE * randomness.randrange(file.seek(0, os.SEEK_END) // PAGE))
        file.write(bytes(PAGE))


def flip_a_bit_of_a_value(folder, randomness):
    with closing(sqlite3.connect(folder / "donka.db")) as db, db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        table = randomness.choice(
            [t for (t,) in tables if db.execute(f"SELECT 1 FROM {t}").fetchone()]
        )
        rows = db.execute(f"SELECT * FROM {table}")
        row = randomness.choice(rows.fetchall())
        column, value = randomness.choice(list(zip(rows.description, row, strict=True)))
        marker = "?"
        if isinstance(value, str | bytes) and value:
            marker = "CAST(? AS TEXT)" if isinstance(value, str) else "?"
            value = bytearray(value.encode() if isinstance(value, str) else value)
            value[randomness.randrange(len(value))] ^= 1 << randomness.randrange(8)
        else:
            value = int(value or 0) ^ 1 << randomness.randrange(63)
        query = f"UPDATE OR REPLACE {table} SET {column[0]} = {marker} WHERE checksum = ?"
        db.execute(query, (value, row[-1]))
    return {row[0]} if table == "log" else set()


def flip_a_bit_of_the_file(folder, randomness):
    data = bytearray((folder / "donka.db").read_bytes())
    place = randomness.choice([place for place, byte in enumerate(data) if byte])
    data[place] ^= 1 << randomness.randrange(8)
    (folder / "donka.db").write_bytes(data)


def cut_a_file_short(folder, randomness):
    path = folder / randomness.choice(["donka.db"] * 5 + ["key.pem"])
    os.truncate(path, randomness.randrange(path.stat().st_size))


def delete_a_file(folder, randomness):
    randomness.choice([path for path in sorted(folder.rglob("*")) if path.is_file()]).unlink()


DAMAGES = [zero_a_page, flip_a_bit_of_a_value] * 2
DAMAGES += [flip_a_bit_of_the_file, cut_a_file_short, delete_a_file]


def games_hit(sound, folder):
    """Those of whose log some bytes are no longer in the file."""
    before, path = (sound / "donka.db").read_bytes(), folder / "donka.db"
    after = path.read_bytes() if path.exists() else b""
    with closing(sqlite3.connect(sound / "donka.db")) as db:
        rows = db.execute("SELECT game, entries FROM log").fetchall()
    # A row has some 35 bytes before its entries, and its checksum after them.
    cells = [(game, before.find(packed), len(packed)) for game, packed in rows]
    spans = [(game, slice(at - 35, at + size + 5)) for game, at, size in cells if at >= 0]
    return {game for game, span in spans if after[span] != before[span]}


async def read_every_page(folder):
    async with local_server(folder) as server:
        for name, token in FORMAT_2_TOKENS.items():
            peer = await server.connect()
            await peer.ask("hello", protocol=1, name=name, token=token)
            if peer.id is None:
                assert peer.frames[-1]["code"] in ("banned", "name_taken", "storage_failed")
                continue
            kinds = ("record", "leaderboard", "daily_results", "lessons", "devices", "players")
            requests = [{"type": kind} for kind in (*kinds, "puzzle", "who")]
            requests.append({"type": "leaderboard", "period": "all"})
            for page in (1, 2, 3):
                history = await peer.answer("history", page=page)
                requests += [{"type": "export", "game": each["game"]} for each in history["games"]]
                requests += [
                    {"type": "standings", "tournament": t["tournament"]}
                    for t in history["tournaments"]
                ]
            for request in [*requests, *([peer.next_request()] if peer.is_due else [])]:
                await peer.ask(**request)
            assert not peer.is_closed
            for frame in peer.frames:
                assert codec.decode_reply(frame)
        return server.server.upkeep.problems()


@pytest.mark.parametrize("seed", SEEDS)
def test_damage_costs_only_what_it_hit(sound, tmp_path, seed):
    randomness, folder = random.Random(seed), shutil.copytree(sound, tmp_path / "data")
    has_backup, damage = seed % 2 == 0, DAMAGES[seed % len(DAMAGES)]
    if not has_backup:
        shutil.rmtree(folder / "backups")
    games = games_of(shutil.copytree(sound, tmp_path / "sound"))
    hit = damage(folder, randomness)
    hit = games_hit(sound, folder) if hit is None else hit

    # First as if it had happened under a running server, which goes on and takes a backup.
    running = shutil.copytree(folder, tmp_path / "running")
    with suppress(StoreError):
        Store(running).close()
        on_the_mock_clock(read_every_page, running)
    with suppress(CommandError):
        if (running / "donka.db").exists() and damage in (zero_a_page, flip_a_bit_of_a_value):
            shutil.copy(folder / "donka.db", running)
            latest = backups.take_own(running, "daily")
            assert latest.name.startswith("damaged") or games_of(running) == games

    try:
        games_of(folder)
    except CommandError as refusal:
        came_through[damage.__name__, "refused to start, with backup:", has_backup] += 1
        assert "restore" in str(refusal)
        if not has_backup:
            came_through["games", "not hit, with backup:", has_backup] += len(games.keys() - hit)
            return
        do(folder, *str(refusal).partition("donka-server ")[2].split()[:2])
    else:
        came_through[damage.__name__, "started, with backup:", has_backup] += 1
    problems = on_the_mock_clock(read_every_page, folder)
    assert problems or damage is not flip_a_bit_of_a_value or list(folder.glob("replaced-*"))

    do(folder, "backup", tmp_path / "backup.zip")
    do(tmp_path / "elsewhere", "restore", tmp_path / "backup.zip")
    kept = games_of(tmp_path / "elsewhere")
    whole = {
        game for game, entries in games.items() if kept.get(game, [])[: len(entries)] == entries
    }
    came_through["games", "not hit, with backup:", has_backup] += len(games.keys() - hit)
    came_through["games", "of those, came through:", has_backup] += len(whole - hit)
    assert whole == games.keys() or not has_backup
    assert whole >= games.keys() - hit or damage is not flip_a_bit_of_a_value
