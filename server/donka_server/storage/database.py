"""Opens the data file, or says why not and leaves it untouched."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath

from donka_process.errors import CommandError
from donka_server.storage.migrations import APPLICATION_ID, FORMAT_VERSION, migrate

FILE_NAME = "donka.db"

_FULL_CHECK_BYTES = 16 * 2**20
"""Checking the history in a larger file would make start-up grow with it. Damage there
shows when a game is read, and costs that game alone."""

_HISTORY = ("log", "placings")

_NEARLY_NO_ROOM = 2**20


class StoreError(CommandError):
    """The data file cannot be used. The message is one line, for whoever runs the server."""


def open_database(folder: Path) -> sqlite3.Connection:
    """A connection that holds the file for this server alone, until it is closed."""
    path = folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it will hold live hands
        if path.exists() and path.stat().st_size:
            _inspect(path)
        return _open_for_writing(path)
    except OSError as error:
        raise StoreError(f"cannot keep data in {folder}: {error.strerror}") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise explain(path, error) from None


def explain(path: Path, error: Exception) -> StoreError:
    cause = getattr(error, "sqlite_errorname", "")
    if cause.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return StoreError(f"{path} is in use by another server: stop it, or choose other --data")
    if is_disk_full(path, error):
        return StoreError(f"cannot write to {path}: the disk is full")
    if cause.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR")):
        return StoreError(f"cannot write to {path}: {error}")
    if cause.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or isinstance(
        error, UnicodeDecodeError
    ):
        return _damaged(path)
    return StoreError(f"cannot open {path}: {error}")


def is_disk_full(path: Path, error: Exception) -> bool:
    """When it cannot make or grow one of its side files, SQLite reports only an I/O error."""
    cause = getattr(error, "sqlite_errorname", "")
    if cause.startswith(("SQLITE_CANTOPEN", "SQLITE_IOERR")):
        with suppress(OSError):
            return shutil.disk_usage(path.parent).free < _NEARLY_NO_ROOM
    return cause == "SQLITE_FULL"


def as_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so that of a network share has to be part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _damaged(path: Path) -> StoreError:
    return StoreError(f"{path} is damaged or is not Donka's: restore it, or move it away")


def _inspect(path: Path) -> None:
    """Read-only, because merely opening a crashed file for writing rewrites it."""
    write_ahead = path.with_name(path.name + "-wal")
    # Even a reader leaves files behind, unless it is told that there is no log to look at.
    mode = "mode=ro" if write_ahead.exists() else "immutable=1"
    with closing(sqlite3.connect(f"{as_uri(path.resolve())}?{mode}", uri=True, timeout=0)) as db:
        version = _pragma(db, "user_version")
        if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return  # its first server was stopped before it had written anything
        if _pragma(db, "application_id") != APPLICATION_ID or version == 0:
            raise _damaged(path)
        if version not in range(1, FORMAT_VERSION + 1):
            raise StoreError(f"{path} was written by a newer Donka (format {version}): upgrade")
        if not _is_sound(db, is_small=path.stat().st_size <= _FULL_CHECK_BYTES):
            raise _damaged(path)
        if not db.execute("SELECT id, runs FROM server").fetchone():
            raise _damaged(path)


def _is_sound(db: sqlite3.Connection, is_small: bool) -> bool:
    """Damage to the record does not count, since that is rebuilt from the log."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    tables = [name for (name,) in db.execute(query) if is_small or name not in _HISTORY]
    record = [name for name in tables if name.startswith("record_")]
    if not all(_passes_check(db, name) for name in tables if name not in record):
        return False
    if not is_small or _passes_check(db):
        return True
    return not all(
        _passes_check(db, name) for name in record
    )  # else it is in the list of free pages


def _passes_check(db: sqlite3.Connection, table: str | None = None) -> bool:
    scope = "1" if table is None else f"[{table}]"
    try:
        return _pragma(db, f"quick_check({scope})") == "ok"
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            return False
        raise


def _open_for_writing(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA secure_delete = ON")  # a forgotten name must not stay in a free page
        # A commit then outlives the process at once, without waiting for the disk.
        db.execute("PRAGMA synchronous = NORMAL")
        # On macOS a plain fsync stops at the drive's cache, which a power cut empties.
        db.execute("PRAGMA checkpoint_fullfsync = ON")
        migrate(db)
    except sqlite3.Error:
        db.close()
        raise
    return db


def _pragma(db: sqlite3.Connection, name: str) -> object:
    return db.execute(f"PRAGMA {name}").fetchone()[0]
