"""A small JSON file that several clients share, and whose failure never stops a game."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from donka_client.text import errors
from donka_client.text.trouble import Trouble
from donka_protocol import schema

VERSION = 1
"""Later versions only add keys, and every version keeps the keys that it does not know."""

Document: TypeAlias = dict[str, Any]


class Storage:
    """A document that lasts as long as this object does. A subclass keeps it for longer."""

    def __init__(self) -> None:
        self._in_memory: Document = {}

    def read(self) -> Document:
        return self._in_memory

    def update(self, change: Callable[[Document], None]) -> None:
        change(self._in_memory)

    def claim(self, key: str) -> Callable[[], None] | None:
        """Marks `key` as this client's, and returns the way to release it. None if it is taken."""
        return lambda: None

    def checked(self, shape: Any, value: object, name: str) -> Any:
        """`value` as that shape, or None if it is absent or does not fit."""
        try:
            return None if value is None else schema.reader(shape)(value)
        except schema.Mismatch as error:
            self._note_damage(f"{name} {error}")
            return None

    def _note_damage(self, cause: str | None) -> None:
        """Only a file has anyone who could mend it."""


class JsonFile(Storage):
    def __init__(self, path: Path, report: Callable[[Trouble], object] = lambda _: None) -> None:
        super().__init__()
        self.path, self._report = path, report
        self._is_damaged = self._is_unwritable = False

    def read(self) -> Document:
        if self._is_unwritable:
            return self._in_memory
        try:
            # Given bytes, json tells UTF-8 from UTF-16 and skips a BOM.
            document = json.loads(self.path.read_bytes())
            return self.checked(dict, document, "JSON") or {}
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._note_damage(error.strerror)
        except (ValueError, RecursionError) as error:
            self._note_damage(str(error))
        return {}

    def update(self, change: Callable[[Document], None]) -> None:
        """Applies `change` to what the file holds now, so that other clients' changes stay."""
        from filelock import FileLock  # slow to import, and not needed for the first screen

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=2):
                document = self.read()
                change(document)
                self._write({"version": VERSION, **document})
        except OSError:
            if not self._is_unwritable:
                self._in_memory, self._is_unwritable = self.read(), True
                self._report(Trouble(errors.UNSAVED_FILE, path=self.path))
            super().update(change)

    def claim(self, key: str) -> Callable[[], None] | None:
        """The system frees a dead client's claims."""
        from filelock import FileLock, Timeout

        digest = hashlib.sha256(key.encode()).hexdigest()[:16]
        lock = FileLock(self.path.parent / "in-use" / digest, blocking=False)
        try:
            lock.acquire()
        except Timeout:
            return None
        except OSError:  # a read-only home, where no token was saved to fight over
            return super().claim(key)
        return lock.release

    def _write(self, document: Document) -> None:
        if self._is_damaged:
            with suppress(OSError):  # someone may want to mend it by hand
                shutil.copy(self.path, self.path.with_suffix(".damaged"))
            self._is_damaged = False
        draft = self.path.with_suffix(".new")
        # Tokens and passwords are for this user's eyes alone.
        handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(json.dumps(document, ensure_ascii=False, indent=2, default=vars) + "\n")
        draft.replace(self.path)

    def _note_damage(self, cause: str | None) -> None:
        if not self._is_damaged:
            self._is_damaged = True
            self._report(Trouble(errors.DAMAGED_FILE, path=self.path, cause=cause))
