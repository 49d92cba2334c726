"""Opens the data file, or says why not and leaves it untouched."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath

from donka_process.command import CommandError
from donka_server.storage.data_format import APPLICATION_ID, FORMAT_VERSION
from donka_server.storage.migration import migrate

FILE_NAME = "donka.db"

_NEARLY_NO_ROOM = 2**20

_SETTINGS = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
-- A forgotten name must not stay in a free page.
PRAGMA secure_delete = ON;
-- A commit does not wait for the disk: `Disk` syncs it before anyone is told.
PRAGMA synchronous = NORMAL;
-- On macOS a plain fsync stops at the drive's cache, which a power cut empties.
PRAGMA checkpoint_fullfsync = ON;
-- SQLite copies its log into the main file when it has this many pages, about every 3,000 moves.
-- That makes the only syncs for which the loop itself waits.
PRAGMA wal_autocheckpoint = 4000;
"""


class StoreError(CommandError):
    """The data file cannot be used."""


class InUse(StoreError):
    pass


class TooNew(StoreError):
    pass


class Damaged(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged or is not Donka's: restore it, or move it away")


def open_database(folder: Path) -> sqlite3.Connection:
    """Returns a connection that holds the file for this server alone, until it is closed."""
    path = folder / FILE_NAME
    with explained(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it will hold live hands
        format_of(path)
        db = _connect(path)
        try:
            db.executescript(_SETTINGS)
            migrate(db)
        except sqlite3.Error:
            db.close()
            raise
        return db


def open_to_read(path: Path) -> sqlite3.Connection:
    """This leaves the file as it is. Merely opening a crashed file for writing rewrites it."""
    has_log = path.with_name(path.name + "-wal").exists()
    # Even a reader leaves files behind, unless it is told that there is no log to look at.
    mode = "mode=ro" if has_log else "immutable=1"
    db = _connect(f"{as_uri(path.resolve())}?{mode}", uri=True)
    # Without this, SQLite refuses a file that is cut short.
    db.execute("PRAGMA writable_schema = ON")
    return db


def format_of(path: Path) -> int:
    """It is 0 if nothing has been stored yet. Raises `StoreError` unless this release knows it."""
    with explained(path):
        if not (path.exists() and path.stat().st_size):
            return 0
        with closing(open_to_read(path)) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                return 0  # its first server was stopped before it had written anything
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version == 0:
                raise Damaged(path)
    if version not in range(1, FORMAT_VERSION + 1):
        raise TooNew(f"{path} was written by a newer Donka (format {version}): upgrade")
    return version


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with the file into a `StoreError`."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"cannot keep data in {path.parent}: {error.strerror}") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise explain(path, error) from None


def explain(path: Path, error: Exception) -> StoreError:
    cause = getattr(error, "sqlite_errorname", "")
    if cause.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return InUse(f"{path} is in use by another server: stop it, or choose other --data")
    if is_disk_full(path, error):
        return StoreError(f"cannot write to {path}: the disk is full")
    if cause.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR")):
        return StoreError(f"cannot write to {path}: {error}")
    if is_damage(error):
        return Damaged(path)
    return StoreError(f"cannot open {path}: {error}")


def is_damage(error: Exception) -> bool:
    cause = getattr(error, "sqlite_errorname", "")
    is_known = isinstance(error, UnicodeDecodeError | Damaged)
    return is_known or cause.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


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


def _connect(where: str | Path, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(where, timeout=0, isolation_level=None, uri=uri)
    db.text_factory = partial(str, encoding="utf-8", errors="replace")  # the checksum will tell
    return db
