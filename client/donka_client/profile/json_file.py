"""A small JSON file that several clients share, and whose failure never stops a game."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from donka_client.text import connection, errors
from donka_client.text.trouble import Trouble
from donka_protocol import schema

VERSION = 1
"""Later versions only add keys, and every version keeps the keys that it does not know."""

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)

Document: TypeAlias = dict[str, Any]
T = TypeVar("T")


class Storage:
    """A document that lasts as long as this object does. A subclass keeps it for longer."""

    def __init__(self) -> None:
        self._in_memory: Document = {}

    def read(self) -> Document:
        return self._in_memory

    def update(self, change: Callable[[Document], None]) -> None:
        change(self._in_memory)

    def save_again(self) -> bool:
        """Tries once more to save the changes that could not be saved. True if none is left."""
        return True

    def lock(self, key: str) -> Callable[[], None] | None:
        """Marks `key` as this client's, and returns the way to release it. None if it is taken."""
        return lambda: None

    def checked(self, shape: Any, value: object, name: str) -> Any:
        """Returns `value` in that shape, or None if it is absent or does not fit."""
        try:
            return None if value is None else schema.reader(shape)(value)
        except schema.Mismatch as error:
            self._note_damage(f"{name} {error}")
            return None

    def _note_damage(self, cause: str | None) -> None:
        """Does nothing here. A file's damage is reported, since its owner can mend it."""


class JsonFile(Storage):
    """The file is never written unless it has just been read. Until then, changes wait in
    memory."""

    def __init__(self, path: Path, report: Callable[[Trouble], object] = lambda _: None) -> None:
        super().__init__()
        self.path, self._report = path, report
        self._is_damaged = self._is_unreadable = False
        self._unsaved: list[Callable[[Document], None]] = []

    def read(self) -> Document:
        try:
            self._in_memory = _insist(self._load, is_patient=not self._is_unreadable)
        except OSError as error:  # the last good reading stays in use
            if not self._is_unreadable:
                cause = error.strerror
                self._report(Trouble(connection.UNREADABLE_FILE, path=self.path, cause=cause))
            self._is_unreadable = True
        return self._with_unsaved(dict(self._in_memory))

    def update(self, change: Callable[[Document], None]) -> None:
        """Applies `change` to what the file holds now, so that other clients' changes stay."""
        is_first = not self._unsaved
        self._unsaved.append(change)
        try:
            _insist(self._save, is_patient=is_first)
        except OSError:
            if is_first:
                self._report(Trouble(errors.UNSAVED_FILE, path=self.path))

    def save_again(self) -> bool:
        if self._unsaved:
            with suppress(OSError):
                self._save()
        return not self._unsaved

    def lock(self, key: str) -> Callable[[], None] | None:
        """Uses a file lock, which the system frees if the client dies."""
        from filelock import FileLock, Timeout

        digest = hashlib.sha256(key.encode()).hexdigest()[:16]
        lock = FileLock(self.path.parent / "in-use" / digest, blocking=False)
        try:
            lock.acquire()
        except Timeout:
            return None
        except OSError:  # the home is read-only, so no other client shares a token
            return super().lock(key)
        return lock.release

    def _load(self) -> Document:
        try:
            # Given bytes, json tells UTF-8 from UTF-16 and skips a BOM.
            return self.checked(dict, json.loads(self.path.read_bytes()), "JSON") or {}
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (ValueError, RecursionError) as error:
            self._note_damage(str(error))
        return {}

    def _with_unsaved(self, document: Document) -> Document:
        for change in self._unsaved:
            change(document)
        return document

    def _save(self) -> None:
        from filelock import FileLock  # slow to import, and not needed for the first screen

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock"), blocking=False):
            document = {"version": VERSION, **self._with_unsaved(self._load())}
            self._write(document)
        self._in_memory, self._unsaved = document, []

    def _write(self, document: Document) -> None:
        if self._is_damaged:
            with suppress(OSError):  # someone may want to mend it by hand
                shutil.copy(self.path, self.path.with_suffix(".damaged"))
            self._is_damaged = False
        target = Path(os.path.realpath(self.path))  # a symbolic link is followed, not replaced
        draft = target.with_name(f"{target.name}.new")
        # Tokens and passwords are for this user's eyes alone.
        handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(json.dumps(document, ensure_ascii=False, indent=2, default=vars) + "\n")
        draft.replace(target)

    def _note_damage(self, cause: str | None) -> None:
        if not self._is_damaged:
            self._is_damaged = True
            self._report(Trouble(errors.DAMAGED_FILE, path=self.path, cause=cause))


def _insist(attempt: Callable[[], T], is_patient: bool) -> T:
    """Tries several times, since another client or a virus scanner may hold the file briefly."""
    for pause in _PAUSES if is_patient else ():
        try:
            return attempt()
        except OSError:
            time.sleep(pause)
    return attempt()
