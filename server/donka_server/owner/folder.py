"""Opens the data folder, for a server or for one of the owner's commands."""

import logging
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from donka_process.command import CommandError
from donka_server.net.password import SlowHash
from donka_server.owner import backups, layout, repair, replacing
from donka_server.storage import database, files
from donka_server.storage.data_format import FORMAT_VERSION
from donka_server.storage.store import Store

logger = logging.getLogger(__name__)


def default_folder() -> Path:
    return platformdirs.user_data_path("donka", appauthor=False)


@contextmanager
def hold(folder: Path, patience: float = 0) -> Iterator[None]:
    """Keeps other servers and commands out. Raises `InUse` after `patience` seconds.

    The lock is on an empty database, since SQLite knows how to lock a file on every system.
    """
    with ExitStack() as stack:
        with database.explained(folder / layout.DATABASE):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = sqlite3.connect(folder / layout.LOCK, timeout=patience, isolation_level=None)
            stack.enter_context(closing(lock))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            (folder / layout.CHANNEL).unlink(missing_ok=True)  # a killed server leaves it behind
            replacing.finish(folder)
            shutil.rmtree(folder / layout.SCRATCH, ignore_errors=True)
        yield


def open_store(folder: Path) -> Store:
    """The caller holds `folder`. Raises `CommandError`."""
    path, backup = folder / layout.DATABASE, next(iter(backups.best_first(folder)), None)
    go_back = (
        f"To go back to the newest good backup, run: {command_line(folder, 'restore', backup)}"
    )
    try:
        if backup and not database.format_of(path):
            # An empty server's backups would push out the good ones.
            afresh = f"To start afresh, move {backup.parent} out of that folder"
            raise database.StoreError(f"{path} is missing or empty. {afresh}. {go_back}")
        with database.explained(path):
            return _mend_and_open(folder)
    except database.TooNew as error:
        raise database.TooNew(
            f"{error}, unless it is damaged. {go_back}" if backup else error
        ) from None
    except database.Damaged:
        if backup is None:
            raise
        raise database.StoreError(f"{path} is damaged. {go_back}") from None


def read_password(folder: Path) -> SlowHash | None:
    path = folder / layout.PASSWORD
    try:
        return backups.read_password(folder)
    except (OSError, ValueError):
        remedy = f"set the password again with: {command_line(folder, 'password')}"
        raise CommandError(f"{path} cannot be read: {remedy}") from None


def write_password(folder: Path, password: SlowHash | None) -> None:
    path = folder / layout.PASSWORD
    try:
        with files.writing_whole(path) as file:
            file.write(f"{password or backups.NO_PASSWORD}\n".encode())
    except OSError as error:
        raise CommandError(f"cannot write to {path}: {error.strerror}") from None
    backups.note_change(folder)


def check_ownership(folder: Path) -> None:
    """Even root is refused, because it would leave files that the server could not open."""
    if sys.platform != "win32":
        import pwd

        owner = os.geteuid()
        for path in (folder, folder / layout.DATABASE):  # the file's owner counts, if there is one
            with suppress(OSError):
                owner = path.stat().st_uid
        if owner != os.geteuid():
            name = f"#{owner}"
            with suppress(KeyError):
                name = pwd.getpwuid(owner).pw_name
            remedy = f"run this as that user, with `sudo -u {shlex.quote(name)}`"
            raise CommandError(f"the data in {folder} belongs to {name}: {remedy}")


def command_line(folder: Path, *words: object) -> str:
    """One of the owner's commands, as it is typed."""
    where = () if folder == default_folder() else ("--data", folder)
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([str(word) for word in ("donka-server", *words, *where)])


def _mend_and_open(folder: Path) -> Store:
    repair.mend_database(folder)
    if 0 < database.format_of(folder / layout.DATABASE) < FORMAT_VERSION:
        logger.info("upgrading the data, which can take a few minutes")
        logger.info("it is backed up as it was in %s", backups.take_own(folder, "before-upgrade"))
    repair.notice_lost_files(folder)
    store = Store(folder)
    if store.unreadable_games:
        said = f"the damaged logs of {store.unreadable_games} games kept them out of the record."
        repair.report(folder, said)
    _make_private(folder)
    return store


def _make_private(folder: Path) -> None:
    """Files may have been copied here carelessly. A folder that the user chose keeps its mode."""
    paths = [folder / name for name in (*layout.KEPT, *layout.SIDE_FILES, layout.BACKUPS)]
    default = default_folder()
    for path in [*paths, default] if folder.is_relative_to(default) else paths:
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)
