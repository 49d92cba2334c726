"""Backups: ZIP files of the database, the key and the stored password."""

import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from donka_process.command import CommandError
from donka_server.net.key import open_key
from donka_server.net.password import SlowHash
from donka_server.owner import layout
from donka_server.storage import database, files, salvage

NO_PASSWORD = "none"
"""What the password's file holds once it is removed, so that a lost file can be told from that."""

_OF_DAMAGED_DATA = b"Some of the data was damaged. This holds all that could be read."
_KEPT = {"daily": 7, "damaged": 3, "before-upgrade": 3, "before-merge": 3}
_TRIES = 10
_BYTES_A_STEP = 2**22
_LOCKED_BYTES = 2**30
"""SQLite stores nothing in the 512 bytes at this place, and Windows lets nobody else read them."""
_NO_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
_SQLITE_HEADER = b"SQLite format 3"


def take(folder: Path, backup: Path) -> bool:
    """Writes the file `backup`, whole or not at all. Returns whether the data was sound.

    It writes nothing in `folder`, which may be full. A server may be running on it.
    """
    with explained(backup), tempfile.TemporaryDirectory(".part", ".", backup.parent) as scratch:
        raw, copy = Path(scratch, "raw"), Path(scratch, layout.DATABASE)
        _copy_database(folder, raw)
        try:
            damaged = salvage.copy_readable(raw, copy)
            if not database.format_of(copy):
                raise database.Damaged(copy)
        except database.Damaged:
            raise CommandError(f"the data in {folder} is too damaged to be backed up") from None
        is_sound = not damaged and _has_sound_secrets(folder)
        if not is_sound and is_backup(backup) and was_sound(backup):
            backup.replace(backup.with_stem(f"{backup.stem}-before-damage"))
        with files.writing_whole(backup, Path(scratch)) as file:
            sources = {name: folder / name for name in layout.KEPT} | {layout.DATABASE: copy}
            _write_archive(sources, file, b"" if is_sound else _OF_DAMAGED_DATA)
    return is_sound


def take_own(folder: Path, kind: str) -> Path:
    """Takes one of the server's own backups, of which it keeps only the latest of each kind.

    A backup of damaged data is a kind of its own, so that it never pushes out a sound one.
    """
    form = "%Y-%m-%d-%H%M%S" if kind == "before-merge" else "%Y-%m-%d"
    when = time.strftime(form, time.localtime(time.time()))
    with explained(folder / layout.BACKUPS):
        for name in (layout.BACKUPS, layout.SCRATCH):
            (folder / name).mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder / layout.SCRATCH) as scratch:
            draft = Path(scratch, "backup.zip")
            kind = kind if take(folder, draft) else "damaged"
            backup = draft.replace(folder / layout.BACKUPS / f"{kind}-{when}.zip")
        files.sync_folder(backup.parent)
        # The new one stays whatever its date, since the machine's clock may be wrong.
        others = sorted(set(backup.parent.glob(f"{kind}-*.zip")) - {backup}, reverse=True)
        for path in others[_KEPT[kind] - 1 :]:
            path.unlink()
    return backup


def newest_first(folder: Path) -> list[Path]:
    found = (folder / layout.BACKUPS).glob("*.zip")
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


def best_first(folder: Path) -> list[Path]:
    """Those of sound data come before those of damaged data."""
    return sorted(filter(is_backup, newest_first(folder)), key=lambda path: not was_sound(path))


def is_backup(path: Path) -> bool:
    return layout.DATABASE in held_by(path)


def held_by(path: Path) -> set[str]:
    with suppress(OSError, *_NO_ZIP), zipfile.ZipFile(path) as archive:
        return set(_members(archive))
    return set()


def was_sound(backup: Path) -> bool:
    with zipfile.ZipFile(backup) as archive:
        return archive.comment != _OF_DAMAGED_DATA


def unpack(backup: Path, into: Path) -> None:
    """Checks all of it too. Raises `CommandError`, or `OSError` if it cannot write."""
    no_backup = CommandError(f"{backup} is damaged or is not a backup of Donka's")
    try:
        source = backup.open("rb")
    except OSError as error:
        raise CommandError(f"cannot read {backup}: {error.strerror}") from None
    into.mkdir(mode=0o700, exist_ok=True)
    try:
        with source, _open_archive(source, backup) as archive:
            for name, member in _members(archive).items():
                with archive.open(member) as packed, files.writing_whole(into / name) as file:
                    shutil.copyfileobj(packed, file)  # which checks the CRC
        if not database.format_of(into / layout.DATABASE):
            raise no_backup
    except database.TooNew:
        raise CommandError(f"{backup} was written by a newer Donka: upgrade") from None
    except (*_NO_ZIP, database.Damaged):
        raise no_backup from None


def note_change(folder: Path) -> None:
    with suppress(OSError):
        (folder / layout.BACKUPS).mkdir(mode=0o700, exist_ok=True)
        (folder / layout.BACKUP_IS_DUE).touch(mode=0o600)


def read_password(folder: Path) -> SlowHash | None:
    """Raises `ValueError` or `OSError`."""
    path = folder / layout.PASSWORD
    text = path.read_text("ascii").strip() if path.exists() else NO_PASSWORD
    return None if text == NO_PASSWORD else SlowHash.read(text)


@contextmanager
def explained(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, database.StoreError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CommandError(f"cannot write a backup to {target}: {cause}") from None


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    """Someone may have unpacked it and packed it again, which puts its files in a folder."""
    paths = [PurePosixPath(name.replace("\\", "/")) for name in archive.namelist()]
    homes = [path.parent for path in paths if path.name == layout.DATABASE]
    return {
        path.name: name
        for path, name in zip(paths, archive.namelist(), strict=True)
        if homes == [path.parent] and path.name in (*layout.KEPT, layout.WRITE_AHEAD_LOG)
    }


def _open_archive(source: BinaryIO, path: Path) -> zipfile.ZipFile:
    if source.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
        raise CommandError(
            f"{path} is a copy of a data file, not a backup. Put it in an empty folder as"
            f" {layout.DATABASE}, with its {layout.KEY}, and back that folder up"
        )
    return zipfile.ZipFile(source)


def _has_sound_secrets(folder: Path) -> bool:
    try:
        read_password(folder)
        return not (folder / layout.KEY).exists() or bool(open_key(folder))
    except (ValueError, CommandError):
        return False


def _copy_database(folder: Path, copy: Path) -> None:
    """Copies first the main file and then its write-ahead log, while play may go on.

    SQLite changes the main file only by copying pages into it from that log. So the two copies
    make a whole, as after a crash, unless the log has begun anew meanwhile.
    """
    for _ in range(_TRIES):
        before = _log_edition(folder)
        _copy_file(folder / layout.DATABASE, copy)
        with suppress(FileNotFoundError):  # which leaves an empty copy
            _copy_file(folder / layout.WRITE_AHEAD_LOG, Path(f"{copy}-wal"))
        if _log_edition(folder) == before:
            return
    raise OSError("the data changes faster than it can be copied")


def _log_edition(folder: Path) -> object:
    """Each new log has a new header. While there is no log, the main file must stay the same."""
    with suppress(FileNotFoundError), (folder / layout.WRITE_AHEAD_LOG).open("rb") as log:
        if header := log.read(32):
            return header
    return [zlib.crc32(data) for data in _read_in_steps(folder / layout.DATABASE)]


def _copy_file(path: Path, copy: Path) -> None:
    with copy.open("wb") as target:
        target.writelines(_read_in_steps(path))


def _read_in_steps(path: Path) -> Iterator[bytes]:
    with path.open("rb", buffering=0) as file:
        while data := file.read(_BYTES_A_STEP):
            yield data
            if file.tell() == _LOCKED_BYTES and path.name == layout.DATABASE:
                file.seek(512, os.SEEK_CUR)
                yield bytes(512)


def _write_archive(sources: dict[str, Path], file: BinaryIO, comment: bytes) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = comment
        for name, path in sources.items():
            if path.exists():
                with archive.open(name, "w", force_zip64=True) as packed:
                    for data in _read_in_steps(path):
                        packed.write(data)
                        files.sync(file.fileno())  # many unwritten pages would hold up the moves
