"""Writing to the open data file: all of a change or none of it. A failure becomes a refusal."""

import itertools
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from donka_protocol.errors import Code, Refusal
from donka_protocol.views import Stall
from donka_server.storage import database

logger = logging.getLogger(__name__)

TICKS_PER_RUN = 2**36


class StorageFailed(Refusal):
    def __init__(self, path: Path, error: sqlite3.Error) -> None:
        message = f"The server could not save that ({error}), so it did not happen."
        super().__init__(Code.STORAGE_FAILED, message)
        self.stall: Stall = "disk_full" if database.is_disk_full(path, error) else "storage_failed"


class Transactions:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db, self.path = db, path
        self.on_damage: Callable[[], object] = lambda: None
        self.has_met_damage = False
        self._is_failing = False
        self._after_commit: list[Callable[[], object]] = []
        self._ticks = itertools.count()

    def begin_run(self, run: int) -> None:
        self._ticks = itertools.count(run * TICKS_PER_RUN)

    def tick(self) -> int:
        """A number above all that this file has given before, in this run or an earlier one."""
        return next(self._ticks)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written within it is stored, or nothing is. Raises `StorageFailed`."""
        if self.db.in_transaction:
            yield
            return
        actions = self._after_commit = list[Callable[[], object]]()
        try:
            try:
                self.db.execute("BEGIN")
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")
        except sqlite3.Error as error:
            logger.error("cannot write to %s: %s", self.path, error)
            self._is_failing = True
            if database.is_damage(error):
                self.note_damage()
            raise StorageFailed(self.path, error) from error
        for action in actions:
            action()

    def note_damage(self) -> None:
        if not self.has_met_damage:
            self.has_met_damage = True
            self.on_damage()

    def after_commit(self, action: Callable[..., object], *arguments: object) -> None:
        """For what memory must learn only when the writes before it are stored."""
        if self.db.in_transaction:
            self._after_commit.append(partial(action, *arguments))
        else:
            action(*arguments)

    def has_recovered(self) -> bool:
        """True once after each spell of failed writes, as soon as a trial write works."""
        if not self._is_failing:
            return False
        try:
            self.db.execute("REPLACE INTO server SELECT * FROM server")
        except sqlite3.Error:
            return False
        self._is_failing = False
        return True
