"""Saving a game's files where the player will find them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from donka_client.text import errors
from donka_client.text.trouble import Trouble

SaveFiles: TypeAlias = Callable[[Mapping[str, str]], str]
"""Takes texts by file name, and says where they went. Raises `Trouble`."""


def save_in(folders: Sequence[Path], files: Mapping[str, str]) -> str:
    """Saves the files in the first of `folders` that can be written."""
    cause = None
    for folder in folders:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, text in files.items():
                (folder / name).write_text(text, encoding="utf-8")
            return str(folder.resolve())
        except OSError as error:
            cause = error.strerror
    raise Trouble(errors.EXPORT_FAILED, cause=cause)
