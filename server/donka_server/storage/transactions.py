"""Reading and writing the open data file. A failure of either becomes a refusal."""

import itertools
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from donka_protocol.errors import Code, Refusal
from donka_protocol.views import Stall
from donka_server.storage import database

logger = logging.getLogger(__name__)

_TICKS_PER_RUN = 2**36


class StorageFailed(Refusal):
    def __init__(self, path: Path, error: sqlite3.Error) -> None:
        message = f"The server could not save that ({error}), so it did not happen."
        super().__init__(Code.STORAGE_FAILED, message)
        self.stall: Stall = "disk_full" if database.is_disk_full(path, error) else "storage_failed"


class Transactions:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = db, path
        self._is_failing = False
        db.execute("UPDATE server SET runs = runs + 1")
        (runs,) = db.execute("SELECT runs FROM server").fetchone()
        self._ticks = itertools.count(int(runs) * _TICKS_PER_RUN)

    def tick(self) -> int:
        """A number above all that this file has given before, in this run or an earlier one."""
        return next(self._ticks)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written within it is stored, or nothing is. Raises `StorageFailed`."""
        if self._db.in_transaction:
            yield
            return
        try:
            try:
                self._db.execute("BEGIN")
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
        except sqlite3.Error as error:
            logger.error("cannot write to %s: %s", self._path, error)
            self._is_failing = True
            raise StorageFailed(self._path, error) from error

    def has_recovered(self) -> bool:
        """True once after each spell of failed writes, as soon as a trial write works."""
        if not self._is_failing:
            return False
        try:
            self._db.execute("UPDATE server SET runs = runs + 1")
        except sqlite3.Error:
            return False
        self._is_failing = False
        return True

    def write(self, query: str, *parameters: object) -> int:
        """Returns how many rows it changed."""
        with self.transaction():
            return self._db.execute(query, parameters).rowcount

    def rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._db.execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            logger.error("cannot read %s: %s", self._path, getattr(error, "sqlite_errorname", ""))
            raise Refusal(Code.STORAGE_FAILED, "The server cannot read its data.") from error

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self.rows(query, *parameters)]
