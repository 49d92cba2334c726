"""A small JSON file that several clients share, and whose failure never stops a game."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from donka_client.text import errors
from donka_client.ui import Trouble
from donka_protocol import schema

VERSION = 1
"""Later versions only add keys, and every version keeps the keys that it does not know."""

Document: TypeAlias = dict[str, Any]


class JsonFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._report: Callable[[Trouble], None] = lambda trouble: None
        self._damage: Trouble | None = None
        self._unsaved: Document | None = None

    def report_to(self, report: Callable[[Trouble], None]) -> None:
        """The file is first read before there is any screen to complain on."""
        self._report = report
        if self._damage:
            report(self._damage)

    def read(self) -> Document:
        if self._unsaved is not None:
            return self._unsaved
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

    def checked(self, shape: Any, value: object, name: str) -> Any:
        """`value` as that shape, or None if it is absent or does not fit."""
        try:
            return None if value is None else schema.reader(shape)(value)
        except schema.Mismatch as error:
            self._note_damage(f"{name} {error}")
            return None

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
            if self._unsaved is None:
                self._unsaved = self.read()
                self._report(Trouble(errors.UNSAVED_FILE, path=self.path))
            change(self._unsaved)

    def _write(self, document: Document) -> None:
        if self._damage:
            with suppress(OSError):  # someone may want to mend it by hand
                shutil.copy(self.path, self.path.with_suffix(".damaged"))
            self._damage = None
        draft = self.path.with_suffix(".new")
        # Tokens and passwords are for this user's eyes alone.
        handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(json.dumps(document, ensure_ascii=False, indent=2, default=vars) + "\n")
        draft.replace(self.path)

    def _note_damage(self, cause: str | None) -> None:
        if self._damage is None:
            self._damage = Trouble(errors.DAMAGED_FILE, path=self.path, cause=cause)
            self._report(self._damage)
