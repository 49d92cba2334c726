"""Takes backups. A backup is a ZIP file of the database, the key and the stored password."""

import logging
import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import BinaryIO

import trio

from donka_process.errors import CommandError
from donka_server.owner import layout
from donka_server.storage import database, files
from donka_server.storage.disk import Disk
from donka_server.storage.migrations import FORMAT_VERSION

logger = logging.getLogger(__name__)

DAILY_KEPT = 7
BEFORE_MIGRATION_KEPT = 3
CHECK_INTERVAL = 10.0
_RETRY_AFTER = 3600.0

_PAGES_A_STEP = 256
"""A megabyte. A move waits for at most one step, and for no more than that to reach the disk."""
_BYTES_A_STEP = 2**22


class BackupFailed(CommandError):
    pass


Check = Callable[[], None]
"""Is called between the steps of a long job, and raises to give it up."""


def _never() -> None:
    pass


def newest(folder: Path) -> Path | None:
    found = (folder / layout.BACKUPS).glob("*.zip")
    return max(found, key=lambda path: path.stat().st_mtime, default=None)


def copy_database(db: sqlite3.Connection, folder: Path, check: Check = _never) -> Path:
    """Makes a copy for `pack`, in steps between which another thread may commit.

    SQLite puts those commits in the copy too.
    """
    with explained(folder / layout.BACKUPS):
        descriptor, name = tempfile.mkstemp(dir=_scratch(folder))

        def between_steps(*_: int) -> None:
            check()
            files.sync(descriptor)  # a pile of unwritten pages would hold up the moves' syncs
            time.sleep(0.001)  # SQLite's lock is not fair, so the other thread needs a moment

        try:
            with os.fdopen(descriptor, "rb"), closing(sqlite3.connect(name)) as copy:
                copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                db.backup(copy, pages=_PAGES_A_STEP, progress=between_steps, sleep=0.001)
        except BaseException:
            Path(name).unlink()
            raise
    return Path(name)


def pack(copy: Path, folder: Path, backup: Path, check: Check = _never) -> None:
    """Writes the file `backup`, whole or not at all, and deletes `copy`."""
    drafts = copy.parent if backup.is_relative_to(folder / layout.BACKUPS) else None
    try:
        with explained(backup):
            try:
                database.inspect(copy, in_full=True)
            except database.Damaged:
                raise BackupFailed(f"{folder / layout.DATABASE} is damaged") from None
            with files.writing_whole(backup, drafts) as file:
                sources = {name: folder / name for name in layout.KEPT} | {layout.DATABASE: copy}
                _write_archive(sources, file, check)
    finally:
        copy.unlink(missing_ok=True)


def back_up_before_migration(folder: Path) -> None:
    """Does nothing unless the database is of an older format."""
    path = folder / layout.DATABASE
    if 0 < database.format_of(path) < FORMAT_VERSION:
        database.inspect(path)
        with closing(database.open_to_read(path)) as db:
            copy = copy_database(db, folder)
        backup = folder / layout.BACKUPS / f"before-upgrade-{date.today()}.zip"
        pack(copy, folder, backup)
        _keep_only(BEFORE_MIGRATION_KEPT, "before-upgrade-*.zip", backup)
        logger.info("upgrading the data, which is backed up as it was in %s", backup)


def note_change(folder: Path) -> None:
    with suppress(OSError):
        (folder / layout.BACKUPS).mkdir(mode=0o700, exist_ok=True)
        (folder / layout.BACKUP_IS_DUE).touch(mode=0o600)


async def back_up_daily(folder: Path, disk: Disk) -> None:
    """Runs as long as the server. Changes that come after a day's backup go into the next day's."""
    due, noted = folder / layout.BACKUP_IS_DUE, disk.changes
    try:
        while True:
            if disk.changes != noted:
                noted = disk.changes
                note_change(folder)
            backup = folder / layout.BACKUPS / f"daily-{date.today()}.zip"
            if due.exists() and not backup.exists():
                try:
                    await trio.to_thread.run_sync(_take_daily, disk.db, folder, backup)
                    logger.info("backed up to %s", backup)
                except CommandError as error:
                    logger.error("no backup was taken today: %s", error)
                    await trio.sleep(_RETRY_AFTER)
            await trio.sleep(CHECK_INTERVAL)
    finally:
        if disk.changes != noted:
            note_change(folder)


def _take_daily(db: sqlite3.Connection, folder: Path, backup: Path) -> None:
    check = trio.from_thread.check_cancelled
    pack(copy_database(db, folder, check), folder, backup, check)
    with explained(backup):
        (folder / layout.BACKUP_IS_DUE).unlink(missing_ok=True)
        _keep_only(DAILY_KEPT, "daily-*.zip", backup)


def _keep_only(count: int, pattern: str, latest: Path) -> None:
    """`latest` stays whatever its date, since the machine's clock may be wrong."""
    others = sorted(set(latest.parent.glob(pattern)) - {latest}, reverse=True)
    for path in others[count - 1 :]:
        path.unlink()


def _write_archive(sources: dict[str, Path], file: BinaryIO, check: Check) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in sources.items():
            if not path.exists():
                continue
            with path.open("rb") as source, archive.open(name, "w", force_zip64=True) as packed:
                while data := source.read(_BYTES_A_STEP):
                    check()
                    packed.write(data)
                    files.sync(file.fileno())


def _scratch(folder: Path) -> Path:
    for name in (layout.BACKUPS, layout.SCRATCH):
        (folder / name).mkdir(mode=0o700, exist_ok=True)
    return folder / layout.SCRATCH


def clear_scratch(folder: Path) -> None:
    shutil.rmtree(folder / layout.SCRATCH, ignore_errors=True)


@contextmanager
def explained(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupFailed(f"cannot write a backup to {target}: {cause}") from None
