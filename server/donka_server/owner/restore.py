"""Puts a backup in place of the data, and keeps what it replaces.

The backup is unpacked and checked in a folder of its own, whose name then says how far the restore
has got. From `checked` on, whoever next opens the data finishes a restore that was cut short.
"""

import shutil
import tempfile
import time
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from donka_process.errors import CommandError
from donka_server.net.key import KeyFileError, open_key
from donka_server.net.password import SlowHash
from donka_server.owner import layout
from donka_server.storage import database, files

_UNPACKING, _CHECKED, _MOVING_IN = "unpacking", "checked", "moving-in"
_SQLITE_HEADER = b"SQLite format 3"


def restore(backup: Path, folder: Path) -> Path | None:
    """The caller holds `folder`. Returns where the replaced files are, if there were any."""
    prefix = f"{layout.REPLACED}{time.strftime('%Y-%m-%d-%H%M%S')}-"
    try:
        replaced = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
        try:
            _unpack(backup, replaced / _UNPACKING)
            _check(backup, replaced / _UNPACKING)
            _advance(replaced / _UNPACKING, _CHECKED)
        finally:
            finish(folder)
    except OSError as error:
        raise CommandError(f"cannot restore to {folder}: {error.strerror}") from None
    return replaced if replaced.exists() else None


def finish(folder: Path) -> None:
    """Each step can be taken twice, so this can be cut short too."""
    for replaced in folder.glob(f"{layout.REPLACED}*/"):
        shutil.rmtree(replaced / _UNPACKING, ignore_errors=True)
        if (replaced / _CHECKED).exists():
            _move((*layout.KEPT, *layout.SIDE_FILES), folder, replaced)
            _advance(replaced / _CHECKED, _MOVING_IN)
        if (replaced / _MOVING_IN).exists():
            _move(layout.KEPT, replaced / _MOVING_IN, folder)
            shutil.rmtree(replaced / _MOVING_IN)
        with suppress(OSError):  # it stays unless it is empty
            replaced.rmdir()


def is_backup(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return layout.DATABASE in archive.namelist()
    return False


def _unpack(backup: Path, into: Path) -> None:
    into.mkdir(mode=0o700)
    try:
        source = backup.open("rb")
    except OSError as error:
        raise CommandError(f"cannot read {backup}: {error.strerror}") from None
    try:
        with source, _open_archive(source, backup) as archive:
            names = set(archive.namelist())
            if layout.DATABASE not in names or not names <= set(layout.KEPT):
                raise _no_backup(backup)
            for name in names:
                with archive.open(name) as packed, files.writing_whole(into / name) as file:
                    shutil.copyfileobj(packed, file)  # which checks the CRC
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise _no_backup(backup) from None


def _open_archive(source: BinaryIO, path: Path) -> zipfile.ZipFile:
    if source.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
        raise CommandError(
            f"{path} is a copy of a data file, not a backup. Put it in an empty folder as"
            f" {layout.DATABASE}, with its {layout.KEY}, and back that folder up"
        )
    return zipfile.ZipFile(source)


def _check(backup: Path, unpacked: Path) -> None:
    try:
        if not database.inspect(unpacked / layout.DATABASE, in_full=True):
            raise _no_backup(backup)
        if (unpacked / layout.KEY).exists():
            open_key(unpacked)
        if (unpacked / layout.PASSWORD).exists():
            SlowHash.read((unpacked / layout.PASSWORD).read_text("ascii"))
    except database.TooNew:
        raise CommandError(f"{backup} was written by a newer Donka: upgrade") from None
    except (database.StoreError, KeyFileError, ValueError):
        raise _no_backup(backup) from None


def _no_backup(path: Path) -> CommandError:
    return CommandError(f"{path} is damaged or is not a backup of Donka's. Nothing was changed")


def _move(names: tuple[str, ...], source: Path, target: Path) -> None:
    for name in names:
        with suppress(FileNotFoundError):
            (source / name).rename(target / name)
    files.sync_folder(target)
    files.sync_folder(source)


def _advance(stage: Path, name: str) -> None:
    stage.rename(stage.with_name(name))
    files.sync_folder(stage.parent)
