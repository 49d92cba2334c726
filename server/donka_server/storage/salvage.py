"""Finds damage in a data file, and copies all of it that can be read into a sound one."""

import secrets
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from donka_server.storage import database
from donka_server.storage.data_format import APPLICATION_ID, FORMAT_VERSION, SCHEMA
from donka_server.storage.rows import TICKS_PER_RUN
from donka_server.storage.sealing import insert, is_intact, sealed

STRUCTURE = "structure"
"""Stands for damage that is in no table, and so costs no row."""

_RUNS_UNSEEN = 100
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_STRETCHES = list(pairwise(["", *(f"{start:02x}" for start in range(1, 256)), "\U0010ffff"]))
"""Most keys are hexadecimal ids, so these cut a table into parts that can be tried one by one."""


def damaged_tables(path: Path) -> set[str]:
    """Reads the whole file. Raises `StoreError` if not even its list of tables can be read."""
    if not (version := database.format_of(path)):
        return set()
    with database.explained(path), closing(database.open_to_read(path)) as db:
        schema, is_sound = _schema(db, version), _passes_check(db, "1")
        if version < FORMAT_VERSION and "summaries" in schema:  # the format's number is damaged
            raise database.Damaged(path)
        is_sound = is_sound and schema.items() <= _definitions(db).items()
        damaged = set() if is_sound else {STRUCTURE}
        for table in _tables(schema):
            can_be_read = is_sound or _passes_check(db, f"[{table}]")
            if not (can_be_read and _is_whole(db, table, version == FORMAT_VERSION)):
                damaged.add(table)
        return damaged


def copy_readable(source: Path, target: Path) -> set[str]:
    """Makes `target`, in the same format, and returns the tables that may have lost rows."""
    damaged, version = damaged_tables(source), database.format_of(source)
    with closing(sqlite3.connect(target)) as copy, closing(database.open_to_read(source)) as db:
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        schema = _schema(db, version)
        try:
            for definition in schema.values():
                copy.execute(definition)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_ERROR":
                raise
            raise database.Damaged(source) from None
        copy.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        copy.execute(f"PRAGMA user_version = {version}")
        with copy:
            for table in _tables(schema):
                _copy_rows(db, copy, table, is_damaged=table in damaged)
    return damaged - {STRUCTURE}


def fill_gaps(path: Path, backup: Path, tables: Collection[str]) -> bool:
    """Adds the rows that these tables lack, if `backup` is of the same server and format."""
    version, own_id = database.format_of(path), server_id(path)
    if database.format_of(backup) != version or own_id not in (None, server_id(backup)):
        return False
    with closing(sqlite3.connect(path)) as db, closing(database.open_to_read(backup)) as old, db:
        # A summary is made again from the log, which may be newer than the backup.
        for table in set(_tables(_schema(db, version))).intersection(tables) - {"summaries"}:
            _copy_rows(old, db, table, is_damaged=False)
    return True


def renew_server_row(path: Path, id: str | None) -> None:
    """Ticks must go on growing, although the count of runs is lost or is as old as a backup."""
    is_sealed = database.format_of(path) == FORMAT_VERSION
    with closing(sqlite3.connect(path)) as db, db:
        (latest,) = db.execute("SELECT coalesce(max(tick), 0) FROM log").fetchone()
        (runs,) = db.execute("SELECT coalesce(max(runs), 0) FROM server").fetchone()
        row = id or secrets.token_hex(8), max(runs, latest // TICKS_PER_RUN) + _RUNS_UNSEEN
        db.execute("DELETE FROM server")
        insert(db, "server", sealed(row) if is_sealed else row, "REPLACE")


def server_id(path: Path) -> str | None:
    with suppress(*_UNREADABLE), closing(database.open_to_read(path)) as db:
        for (id,) in db.execute("SELECT id FROM server"):
            return str(id)
    return None


def _copy_rows(db: Connection, copy: Connection, table: str, is_damaged: bool) -> None:
    """A scan ends at a bad page. So each stretch of a damaged table is read from both its ends."""
    queries = [f"SELECT * FROM [{table}] NOT INDEXED"]
    if is_damaged:
        query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
        key = [f"[{name}]" for (name,) in copy.execute(query, (table,))] or ["rowid"]
        backwards = ", ".join(f"{column} DESC" for column in key)
        queries.append(f"SELECT * FROM [{table}] ORDER BY {backwards}")
        queries += [
            f"SELECT * FROM [{table}] WHERE {key[0]} BETWEEN '{low}' AND '{high}' ORDER BY {order}"
            for low, high in _STRETCHES
            for order in (", ".join(key), backwards)
        ]
    columns = [name for (name,) in copy.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    for query in queries:
        for row in _readable(db, query):
            if len(row) == len(columns) and ("checksum" not in columns or is_intact(row)):
                insert(copy, f"[{table}]", row, "IGNORE")


def _readable(db: Connection, query: str) -> Iterator[Any]:
    count = 0
    try:
        for row in db.execute(query):
            yield row
            count += 1
    except _UNREADABLE:
        with suppress(*_UNREADABLE):  # Python reads ahead, and so has dropped the last good row
            yield from db.execute(f"{query} LIMIT 1 OFFSET {count}").fetchall()


def _is_whole(db: Connection, table: str, has_checksums: bool) -> bool:
    try:
        if table == "server" and len(db.execute("SELECT * FROM server").fetchall()) != 1:
            return False
        rows = db.execute(f"SELECT * FROM [{table}]")
        return not has_checksums or all(map(is_intact, rows))
    except _UNREADABLE:
        return False


def _passes_check(db: Connection, scope: str) -> bool:
    try:
        return db.execute(f"PRAGMA integrity_check({scope})").fetchall() == [("ok",)]
    except _UNREADABLE:
        return False


def _schema(db: Connection, version: int) -> dict[str, str]:
    """What the file should have. Of an older format, only the file itself can say."""
    if version < FORMAT_VERSION:
        return _definitions(db)
    with closing(sqlite3.connect(":memory:")) as new:
        new.executescript(SCHEMA)
        return _definitions(new)


def _definitions(db: Connection) -> dict[str, str]:
    query = "SELECT name, '' || sql FROM sqlite_master WHERE sql NOTNULL ORDER BY type DESC"
    return dict(db.execute(query).fetchall())


def _tables(schema: dict[str, str]) -> list[str]:
    return [name for name, definition in schema.items() if definition.startswith("CREATE TABLE")]
