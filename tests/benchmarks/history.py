"""Start-up, memory, the record's speed and the owner's commands, with 10,000 games stored.

python -m tests.benchmarks.history [GAMES]

One person plays a real game to 100. It is then copied under new ids, log, record and finished
table alike, so that all the games are that one person's: the worst case for their record.
"""

import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import trio

from tests.benchmarks.measure import peak_megabytes
from tests.support.peer import in_phase
from tests.support.servers import ServerProcess, command


async def play_a_game(folder, nursery):
    with ServerProcess(folder, nursery=nursery) as server:
        (ana,) = await server.table()
        await ana.play_until(in_phase("over"))
        return ana


def multiply(folder, game, copies):
    with closing(sqlite3.connect(folder / "donka.db")) as db, db:
        db.execute("CREATE TEMP TABLE copies (id TEXT, n INTEGER)")
        db.executemany(
            "INSERT INTO copies VALUES (?, ?)", ((f"{n:012x}", n) for n in range(copies))
        )
        db.execute("UPDATE record_games SET time = time - 30 * 86400")  # or the coach reviews them
        special = {
            "players": {"id": "copies.id", "name": "copies.id", "name_key": "copies.id"},
            "record_ratings": {"player": "copies.id", "mu": "mu + n / 1000.0"},
            "tables": {"id": "copies.id"},
        }
        for table in ("log", "sat", "record_games", "record_outcomes", "record_results", *special):
            columns = [
                special.get(table, {}).get(name)
                or (f"replace({name}, '{game}', copies.id)" if kind == "TEXT" else name)
                for _, name, kind, *_ in db.execute(f"PRAGMA table_info({table})").fetchall()
            ]
            limit = " LIMIT 1" if table in special else ""
            db.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table}{limit}")
            rows = f"SELECT {', '.join(columns)} FROM copies CROSS JOIN original"
            db.execute(f"INSERT INTO {table} {rows}")
            db.execute("DROP TABLE original")
        db.execute("UPDATE players SET at_table = NULL WHERE id IN (SELECT id FROM copies)")
        return db.execute("SELECT count(*) FROM log").fetchone()[0]


def start_up(folder):
    times = []
    for _ in range(5):
        began = time.perf_counter()
        with ServerProcess(folder) as server:
            times.append(time.perf_counter() - began)
            megabytes = peak_megabytes(server.process.pid)
    return f"starts in {median(times):.2f} s and {megabytes:.0f} MB"


async def wait_behind_look_ups(folder, nursery):
    """The slowest answer to one player, while another asks twelve times for a missing deal."""
    with ServerProcess(folder, nursery=nursery) as server:
        (ana,) = await server.table(rules={"target": 1000})
        await ana.play_until(in_phase("over"))
        bo, waits = await server.player("Bo"), []
        for _ in range(12):
            await ana.send("review", game=ana.view["game"], deal=9999)
        while len(ana.of_type("error")) < 12:
            began = time.perf_counter()
            await bo.sync()
            waits.append(time.perf_counter() - began)
            await trio.sleep(0.025)  # within the limit on pings
        return f"{ana.view['deal']} deals, others wait at most {max(waits) * 1e3:.0f} ms"


async def moves_during(server, *words):
    """How long an owner's command takes, and the slowest answer to a move meanwhile."""
    bo, waits = await server.player(f"Bo at {words[0]}"), []
    await bo.do("create", bots="easy", rules={"target": 1000})
    await bo.do("start")

    async def play():
        while True:
            await bo.until(lambda: bo.is_due)
            began = time.perf_counter()
            await bo.move()
            waits.append(time.perf_counter() - began)
            await trio.sleep(0.05)  # within the limit on requests

    async with trio.open_nursery() as nursery:
        nursery.start_soon(play)
        began = time.perf_counter()
        line = [command("donka-server"), *words, "--data", server.folder]
        await trio.run_process(line, capture_stdout=True)
        took = time.perf_counter() - began
        await trio.sleep(0.2)
        nursery.cancel_scope.cancel()
    return f"{took:.0f} s, and the slowest of {len(waits)} moves took {max(waits) * 1e3:.0f} ms"


async def main(games):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "data"
        async with trio.open_nursery() as nursery:
            ana = await play_a_game(folder, nursery)
            print(f"1 game: {start_up(folder)}")
            entries = multiply(folder, ana.view["game"], games - 1)
            size = (folder / "donka.db").stat().st_size / 2**20
            print(f"{games} games ({entries} log entries, {size:.0f} MB): {start_up(folder)}")
            with ServerProcess(folder, nursery=nursery) as server:
                ana = await server.again(ana)
                for kind, fields in [
                    ("record", {}),
                    ("history", {}),
                    ("history", {"page": games // 10}),
                    ("leaderboard", {}),
                    ("export", {"game": ana.view["game"]}),
                ]:
                    times = []
                    for _ in range(5):
                        began = time.perf_counter()
                        assert (await ana.answer(kind, **fields))["type"] == kind
                        times.append(time.perf_counter() - began)
                    print(f"{kind} {fields or ''}: at most {max(times) * 1e3:.0f} ms")
                assert (await ana.answer("record"))["games"] == games
                backup = Path(scratch) / "backup.zip"
                print(f"backup: {await moves_during(server, 'backup', backup)}", end="")
                print(f" ({backup.stat().st_size / 2**20:.0f} MB)")
                print(f"merge: {await moves_during(server, 'merge', 'Ana', 'Bo at backup')}")
            waited = await wait_behind_look_ups(Path(scratch) / "long", nursery)
            print(f"twelve reviews in a game to 1000: {waited}")
            nursery.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(main, int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
