"""Writes files so that they outlast a power cut."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

_NOT_OFFERED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL)
"""How a share or an exFAT stick says that it has no sync of the kind that was asked for."""


def sync(descriptor: int) -> None:
    """Returns when the file is on the disk."""
    if sys.platform == "darwin":  # where a plain fsync stops at the drive's cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NOT_OFFERED:  # a sync that has failed is not cured by another
                raise
    if sys.platform == "linux":  # this leaves out only the file's times, as SQLite's own sync does
        os.fdatasync(descriptor)
    else:
        os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Puts the names in a folder on the disk. Windows and some shares have no call for that."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        except OSError as error:
            if error.errno not in _NOT_OFFERED:
                raise
        finally:
            os.close(descriptor)


@contextmanager
def writing_whole(path: Path, drafts: Path | None = None) -> Iterator[BinaryIO]:
    """Gives a private file that takes the place of `path` once all of it is on the disk.

    Until then it is in the folder `drafts`, or else beside `path`.
    """
    draft = (drafts or path.parent) / f".{path.name}.{token_hex(4)}.part"
    try:
        draft.touch(mode=0o600, exist_ok=False)
        with draft.open("wb") as file:
            yield file
            file.flush()
            sync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)
