"""Writes files so that they outlast a power cut."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO


def sync(descriptor: int) -> None:
    """Returns when the file is on the disk."""
    if sys.platform == "darwin":  # where a plain fsync stops at the drive's cache
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    else:
        os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Puts the names in a folder on the disk. Windows has no call for that, and needs none."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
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
